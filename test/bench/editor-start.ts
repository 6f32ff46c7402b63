import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runInEditor } from '../editor/in-editor';
import { project } from '../editor/programs';
import { scratch } from '../support/folders';
import { median, table } from './measure';

const windows = Number(process.env.WINDOWS ?? 5);

/** The floor: an extension that only publishes one diagnostic. */
const floor = {
  'package.json': JSON.stringify({
    name: 'floor',
    publisher: 'bench',
    version: '0.0.0',
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    contributes: { languages: [{ id: 'robots-txt', filenames: ['robots.txt'] }] },
    activationEvents: ['onLanguage:robots-txt'],
  }),
  'main.js': `
    const vscode = require('vscode');
    exports.activate = () => {
      const diagnostics = vscode.languages.createDiagnosticCollection();
      const publish = ({ uri }) => diagnostics.set(uri, [new vscode.Diagnostic(new vscode.Range(0, 0, 0, 1), 'One')]);
      vscode.workspace.textDocuments.forEach(publish);
      vscode.workspace.onDidOpenTextDocument(publish);
    };`,
};

export async function editorStart() {
  const text = readFileSync(join(project, 'docs/example/robots.txt'));
  const runs = [scratch(floor), project].map((extension) => ({
    extension,
    folder: scratch({ 'public/robots.txt': text, 'public/index.html': '<title>Shop</title>', 'package.json': '{}' }),
  }));
  rmSync(join(project, 'dist/cache'), { recursive: true, force: true });
  for (let window = 0; window <= windows; window++)
    for (const { extension, folder } of runs)
      await runInEditor(join(__dirname, 'editor-opening.ts'), folder, extension);
  const times = runs.map(({ folder }) =>
    readFileSync(join(folder, 'times.txt'), 'utf8').trim().split('\n').map(Number),
  );
  const row = (name, [least, ours]) => [name, least, ours, ours / least];
  table(
    "From opening a window's first robots.txt to its first diagnostic",
    ['Window', 'An extension that only publishes one, ms', 'Robots Lens, ms', 'Ratio'],
    [
      row(
        'The first after installing',
        times.map(([first]) => first),
      ),
      row(
        `The median of ${windows} more`,
        times.map((each) => median(each.slice(1))),
      ),
    ],
  );
}
