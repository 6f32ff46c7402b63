import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { findOrInstall } from '../editor/programs';
import { folderWith } from '../support/command';
import { cli } from '../support/lsp';

const robots = '# /cart/1\nUser-agent: *\nDisallow: /cart/\nDisalow: /drafts/\n';
const mended = robots.replace('Disalow', 'Disallow');
const manual = readFileSync('docs/reference/other-editors.md', 'utf8');
const configIn = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];

/** A home with the manual's configuration, a robots.txt, and the command on PATH. */
function homeWith(files) {
  const cwd = folderWith({ 'robots.txt': robots, ...files });
  symlinkSync(cli, join(cwd, 'robots-lens'));
  const env = { PATH: cwd + delimiter + process.env.PATH, HOME: cwd, TERM: 'xterm-256color' };
  return { cwd, env, saved: () => readFileSync(join(cwd, 'robots.txt'), 'utf8') };
}

test('Neovim shows diagnostics and a verdict on hover, and applies a fix', () => {
  const script = `
    vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
    local code = vim.diagnostic.get(0)[1].code
    local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 0, character = 4 } }
    local hover = vim.lsp.buf_request_sync(0, 'textDocument/hover', params, 30000)[1].result.contents.value
    vim.cmd('4')
    vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:match('^Rename') end })
    vim.wait(30000, function() return #vim.diagnostic.get(0) == 0 end)
    io.write(vim.json.encode({ code = code, hover = hover }))`;
  const { cwd, env, saved } = homeWith({ '.config/nvim/init.lua': configIn('lua'), 'drive.lua': script });
  const args = ['--headless', 'robots.txt', '-c', 'luafile drive.lua', '-c', 'wq'];
  const out = execFileSync(findOrInstall('nvim'), args, { cwd, env, stdio: 'pipe', timeout: 120_000 });
  expect(JSON.parse(out)).toEqual({
    code: 'misspelled-field',
    hover: expect.stringMatching(/Blocked.*ClaudeBot/),
  });
  expect(saved()).toBe(mended);
});

test('Helix shows diagnostics and a verdict on hover, and applies a fix', async () => {
  const { cwd, env, saved } = homeWith({ '.config/helix/languages.toml': configIn('toml') });
  // script gives it a terminal.
  const commandLine = `stty cols 160 rows 40; exec '${findOrInstall('hx')}' robots.txt`;
  const helix = spawn('script', ['--quiet', '--command', commandLine, '/dev/null'], { cwd, env });
  onTestFinished(() => helix.kill());
  let screen = '';
  helix.stdout.on('data', (data) => (screen += data));
  const afterTyping = async (keys, expected) => {
    screen = '';
    helix.stdin.write(keys);
    // It draws only the cells that change, which spaces may not.
    await expect
      .poll(() => stripVTControlCharacters(screen).replaceAll(' ', ''), { timeout: 30_000 })
      .toContain(expected);
  };
  await afterTyping('', '●');
  await afterTyping('llll k', 'ClaudeBot');
  await afterTyping('jjj', 'shouldbeDisallow');
  await afterTyping(' a', 'Rename');
  await afterTyping('\r', '[+]');
  helix.stdin.write(':wq\r');
  await once(helix, 'exit');
  expect(saved()).toBe(mended);
});
