import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { Refusal } from '../support/refusal';
import { examplesFor } from './examples';
import { complain, print } from './terminal';
import { valueOption } from './values';

interface Definition {
  define: (command: Command) => void;
}

/** A command's code is set up only when it runs. */
const commands: Record<string, [summary: string, load: () => Promise<Definition>]> = {
  check: ['find mistakes', () => import('./check')],
  test: ['say whether crawlers may fetch URLs', () => import('./test')],
  inspect: ['say what keeps a live page out of search results', () => import('./inspect')],
  diff: ['say what a change does for crawlers', () => import('./diff')],
  traffic: ['check access logs against the file', () => import('./traffic')],
  access: ['say who may crawl what', () => import('./access')],
  allow: ['write the rules that allow URLs or folders', () => import('./rules')],
  block: ['write the rules that block URLs, folders or parameters', () => import('./rules')],
  policy: ['block or allow AI crawlers by purpose', () => import('./policy')],
  render: ['print what a template or a generator serves', () => import('./render')],
  format: ['tidy letter case, spacing and blank lines', () => import('./format')],
  lsp: ['run the language server', () => import('./lsp')],
};

const exitCodes = `
Exit codes:
  0  All is well.
  1  There is an error or a warning, a failed --expect, a difference, or an obstacle for a page.
  2  The job could not be done, or the answer cannot be told.`;

async function run(args: string[]): Promise<void> {
  if (args.length === 0)
    throw new Refusal(`Give a command: ${Object.keys(commands).join(', ')}. See robots-lens --help.`);
  const program = new Command('robots-lens')
    .description('Robots Lens knows what a robots.txt does.')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: print,
      outputError: (message) =>
        complain(
          message
            .trim()
            .replace(/^error: /, '')
            .replaceAll('\n', ' '),
        ),
    })
    .addHelpText('beforeAll', ({ command }) => examplesFor(command.name()))
    .addHelpText('afterAll', exitCodes);
  for (const [name, [summary, load]] of Object.entries(commands)) {
    const command = program.command(name).summary(summary);
    if (name !== args[args[0] === 'help' ? 1 : 0]) continue;
    (await load()).define(command);
    if (name !== 'lsp') command.addOption(valueOption());
  }
  await program.parseAsync(args, { from: 'user' });
}

run(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (error instanceof Refusal) complain(error.message);
  else if (!(error instanceof CommanderError))
    complain(`Internal error: ${error instanceof Error ? (error.stack ?? '') : String(error)}`);
  process.exitCode = 2;
});
