import { join } from 'node:path';

export const narrow = (page) => page.setViewportSize({ width: 800, height: 700 });

/** Set SCREENSHOTS to a folder to look at the result too. */
export async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}
