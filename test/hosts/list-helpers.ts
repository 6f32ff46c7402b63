import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { vsix } from '../editor/programs';
import { screenshot } from './narrow';
import { openWorkbench } from './workbench';

export const patiently = { timeout: 60_000 };

export async function openInstalled(folder, file = undefined) {
  const workbench = await openWorkbench(folder, { file, extensions: [vsix] });
  onTestFinished(workbench.close);
  if (file) await workbench.lens('Test a URL').waitFor();
  return workbench;
}

/** Picks a file in the open dialog that VS Code draws itself. */
export const pickFile = (page, name) => page.locator('.quick-input-list .monaco-list-row', { hasText: name }).click();

/** Runs in a webview: the texts whose contrast with what lies behind them is below 4.5:1. */
const faintTexts = `(() => {
  const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of layers) (canvas.fillStyle = colour), canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => value / 255).map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const page = getComputedStyle(document.body).getPropertyValue('--vscode-editor-background');
  const behind = (element) => (element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [page]);
  return [...document.body.querySelectorAll(':not(script)')].filter((element) => element.checkVisibility()).flatMap((element) => {
    const text = element.value || element.placeholder || [...element.childNodes].find((node) => node.data?.trim())?.data;
    const { color } = getComputedStyle(element, element.placeholder && !element.value ? '::placeholder' : null);
    const ratio = luminance([...behind(element), color]) / luminance(behind(element));
    return text && element.type !== 'checkbox' && Math.max(ratio, 1 / ratio) < 4.5 ? [text] : [];
  });
})()`;

const themes = {
  'Default Dark Modern': 'vscode-dark',
  'Default Light Modern': 'vscode-light',
  'Default High Contrast': 'vscode-high-contrast',
  'Default High Contrast Light': 'vscode-high-contrast-light',
};

export async function expectReadableInEveryTheme({ page, webview }, folder, name) {
  mkdirSync(join(folder, '.vscode'), { recursive: true });
  for (const [theme, kind] of Object.entries(themes)) {
    writeFileSync(join(folder, '.vscode/settings.json'), JSON.stringify({ 'workbench.colorTheme': theme }));
    const body = webview().locator(`body[data-vscode-theme-kind="${kind}"]`);
    const faint = await body.evaluate((_body, script) => window.eval(script), faintTexts);
    await screenshot(page, `${name}-${kind}`);
    expect.soft(faint, theme).toEqual([]);
  }
}
