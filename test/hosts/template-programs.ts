/** Template engines that are programs of their own. Each prints many templates under many settings in one run. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOrInstall } from '../editor/programs';
import { folderWith } from '../support/command';

function throughJson(findProgram, args) {
  return (texts, settings) => {
    const input = JSON.stringify([texts, settings]);
    return JSON.parse(execFileSync(findProgram(), args, { input, maxBuffer: 2 ** 28, stdio: 'pipe' }));
  };
}

const php = `
  [$texts, $settings] = json_decode(stream_get_contents(STDIN), true);
  function printed($text, $setting) { extract($setting); ob_start(); eval('?>' . $text); return ob_get_clean(); }
  echo json_encode(array_map(fn($text) => array_map(fn($setting) => printed($text, $setting), $settings), $texts));`;

const ruby = `
  texts, settings = JSON.parse(STDIN.read.force_encoding('UTF-8'))
  templates = texts.map { |text| ERB.new(text, trim_mode: '-') }
  print JSON.generate(templates.map { |template| settings.map { |each| template.result_with_hash(each) } })`;

/** Each template is a partial of one robots.txt, which gives it each setting as the `Params` of its dot. */
function hugo(texts, settings) {
  const cwd = folderWith({
    'hugo.toml': 'enableRobotsTXT = true\ndisableKinds = ["home", "taxonomy", "term", "sitemap", "rss"]\n',
    'data/settings.json': JSON.stringify(settings),
    'layouts/robots.txt': texts
      .map((_, at) => `{{ range hugo.Data.settings }}{{ partial "t${at}.txt" (dict "Params" .) }}¶{{ end }}§`)
      .join(''),
    ...Object.fromEntries(texts.map((text, at) => [`layouts/_partials/t${at}.txt`, text])),
  });
  execFileSync(findOrInstall('hugo'), ['--logLevel', 'error'], { cwd, stdio: 'pipe' });
  const printed = readFileSync(join(cwd, 'public/robots.txt'), 'utf8');
  return printed
    .split('§')
    .slice(0, -1)
    .map((each) => each.split('¶').slice(0, -1));
}

export const programs = {
  hugo,
  php: throughJson(() => findOrInstall('php'), ['-r', php]),
  erb: throughJson(() => findOrInstall('ruby'), ['-rerb', '-rjson', '-e', ruby]),
};

const python = `
import json, sys, jinja2
texts, settings = json.load(sys.stdin)
engine = jinja2.Environment(keep_trailing_newline=True)
print(json.dumps([[template.render(each) for each in settings] for template in map(engine.from_string, texts)]))`;

/** A Python of this name has Jinja. That on PATH may not. */
export const jinja = throughJson(() => findOrInstall('jinja-python'), ['-c', python]);
