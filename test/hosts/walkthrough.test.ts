import { expect, onTestFinished, test } from 'vitest';
import { vsix } from '../editor/programs';
import { openWorkbench } from './workbench';

test('the walkthrough works from its first button to its last in a small, empty window, and the manual opens', async () => {
  const { page, command, line, close } = await openWorkbench(undefined, { extensions: [vsix] });
  onTestFinished(close);
  const row = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const press = async (step, button) => {
    await page.locator('.getting-started-step', { hasText: step }).click({ position: { x: 80, y: 12 } });
    // VS Code focuses a step once its slide has ended, which would close a list that the button had opened by then.
    await page.waitForTimeout(1_000);
    await page.locator('.getting-started-step .monaco-button', { hasText: button }).click();
  };
  const lastPanel = () => page.frameLocator('iframe.webview >> nth=-1').frameLocator('#active-frame');
  await page.setViewportSize({ width: 800, height: 700 });
  await command('Open Walkthrough');
  await row('Get started with Robots Lens').click();

  await press('Find mistakes', 'Open an example');
  await page.locator('.squiggly-error').first().waitFor();
  await page.locator('.getting-started-step').getByText('Hover over an underlined line').waitFor();
  await line('Disallow: /book').click();
  await page.keyboard.press('End');
  await page.keyboard.insertText('\nDisallow: /mine/');
  // VS Code backs an unsaved file up a second after its last edit.
  await page.waitForTimeout(3_000);
  await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
  await page.locator('.codelens-decoration', { hasText: /Changed.*: \/mine\// }).waitFor();

  await press('Test a URL', 'Test a URL');
  await row('Googlebot: blocked').click();

  await press('Decide about AI', 'Set an AI policy');
  await row('Block AI training').click();
  await row('Preview the edit').click();
  await lastPanel().locator('#apply').click();
  await page.locator('.tab', { hasText: 'Preview' }).waitFor({ state: 'detached' });

  await press('Check a change', 'Show what changed');
  await lastPanel()
    .locator('body', { hasText: /^(?=[^]*ClaudeBot)(?=[^]*\/mine\/)/ })
    .waitFor();
  expect(await page.locator('.tab', { hasText: "A shop's robots.txt" }).count()).toBe(1);

  await page.setViewportSize({ width: 1400, height: 860 });
  await page.locator('.tab', { hasText: 'Changes' }).click({ button: 'middle' });
  await command('Robots Lens: Open the manual');
  await expect
    .poll(
      () =>
        lastPanel()
          .locator('img')
          .first()
          .evaluate((image) => image.naturalWidth),
      { timeout: 30_000 },
    )
    .toBeGreaterThan(0);
  await lastPanel().getByRole('link', { name: 'Access logs' }).click();
  await lastPanel().locator('h1', { hasText: 'Checking against an access log' }).waitFor();
});
