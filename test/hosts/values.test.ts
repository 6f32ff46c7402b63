import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { screenshot } from './narrow';
import { openWorkbench } from './workbench';

const robots = `export default function robots() {
  if (process.env.NO_INDEX === '1') return { rules: { userAgent: '*', disallow: '/' } };
  return { rules: { userAgent: '*', allow: '/shop/' } };
}
`;
const config = '{\n  // Ours.\n  "failOn": "error"\n}\n';

test('a value that is stated at the cursor turns "cannot tell" into a verdict', async () => {
  const folder = folderWith({
    'package.json': '{ "dependencies": { "next": "16.0.0" } }',
    'app/robots.ts': robots,
    'robots-lens.json': config,
  });
  const workbench = await openWorkbench(folder, { file: 'app/robots.ts', extensions: [vsix] });
  onTestFinished(() => workbench.close());
  const { page } = workbench;
  await workbench.lens(/./).waitFor();
  await workbench.line('export default').click();
  await workbench.goTo(3, 47);
  await workbench.lens('Cannot tell').waitFor();
  await workbench.quickFix('State the value of NO_INDEX');
  await page.locator('.quick-input-message', { hasText: 'plain text in robots-lens.json' }).waitFor();
  await screenshot(page, 'state-value');
  await page.keyboard.type('0');
  await page.keyboard.press('Enter');
  await workbench.lens('Allowed').waitFor();
  const written = readFileSync(join(folder, 'robots-lens.json'), 'utf8');
  expect(written).toContain('// Ours.');
  expect(JSON.parse(written.replace('// Ours.', ''))).toEqual({ values: { NO_INDEX: '0' }, failOn: 'error' });
});
