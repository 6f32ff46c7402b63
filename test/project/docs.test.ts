import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { allChecks } from '../../server/src/checks/all';
import { defaultConfig } from '../../server/src/features/config';
import { diagnosticsOf } from '../../server/src/service/check';
import { fetchServed } from '../../server/src/service/live';
import { servedIn } from '../support/memory-host';
import { pages } from './pages';

async function problemsIn({ text, path = 'robots.txt', files, status }) {
  if (!status) return diagnosticsOf(await servedIn({ ...files, [path]: text }, path));
  const host = { fetch: async () => new Response(text, { status }) };
  return diagnosticsOf((await fetchServed(host, defaultConfig, 'https://shop.example')).served);
}

const messageFor = async ({ code, example }) =>
  (await problemsIn(example)).find((finding) => finding.code === code)?.message;

function correctedOf({ fixed, ...faulty }) {
  return { ...faulty, shownAs: undefined, ...(typeof fixed === 'string' ? { text: fixed } : fixed) };
}

function show(title, { text, shownAs, path, files = {}, status }) {
  const setting = [
    path && `at \`${path}\``,
    status && `served with status ${status}`,
    ...Object.entries(files).map(([name, content]) => `beside \`${name}\`, which holds \`${content}\``),
  ];
  const heading = `${[title, ...setting].filter(Boolean).join(', ')}:`;
  return shownAs
    ? `${heading} ${shownAs}`
    : `${heading}\n\n\`\`\`${/\.[jt]s$/.test(path) ? 'ts' : 'robots-txt'}\n${text}\`\`\``;
}

async function section(check) {
  const { code, severities, explanation, fix, example } = check;
  return [
    `## ${code}`,
    `Severity: ${severities.join(' or ')}.${fix ? ` Fix: ${fix[0].toLowerCase()}${fix.slice(1)}` : ''}`,
    explanation.replaceAll('\n', ' '),
    show('Faulty', example),
    `> ${(await messageFor(check))?.replace(/[*_<[]|(?<=https?):/g, '\\$&')}`,
    show('Corrected', correctedOf(example)),
  ].join('\n\n');
}

const introduction = `# Checks

<!-- Generated from server/src/checks by \`npm run docs\`. -->

Each mistake gets one finding, which names its cause. A fix that is marked **safe** is proven to change nothing that any
crawler is told. Fix All and \`check --fix\` apply only those. Every other fix says in its title what it will change.

To accept a finding, write \`# robots-lens: ignore CODE\` at the end of its line or on the line above. To accept a code in
the whole file, write \`# robots-lens: ignore-file CODE\` anywhere. Both take several codes. To change a check's severity or
turn it off for a whole site, use [robots-lens.json](reference/configuration.md).

The two ways differ when one mistake causes another. If a misspelled line closes your site and you ignore that line, you
hear nothing more about it. If you turn the spelling check off, you are still told that the site is closed.`;

test.each(allChecks)('the example of $code triggers it', async (check) =>
  expect(await messageFor(check)).toBeTypeOf('string'),
);

test.each(allChecks)('the corrected example of $code has no finding', async ({ example }) =>
  expect((await problemsIn(correctedOf(example))).map(({ code }) => code)).toEqual([]),
);

test('docs/checks.md is current (npm run docs)', async () => {
  const checks = allChecks.toSorted((one, other) => one.code.localeCompare(other.code));
  const contents = checks.map(({ code }) => `[${code}](#${code})`).join(' · ');
  await expect(
    `${[introduction, contents, ...(await Promise.all(checks.map(section)))].join('\n\n')}\n`,
  ).toMatchFileSnapshot('../../docs/checks.md');
});

const anchorsIn = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('the manual names every setting and command, and its links lead somewhere', () => {
  const { configuration, commands } = JSON.parse(readFileSync('package.json', 'utf8')).contributes;
  const reference = readFileSync('docs/reference/editor.md', 'utf8');
  for (const name of [...Object.keys(configuration.properties), ...commands.map(({ command }) => command)])
    expect(reference).toContain(`\`${name}\``);

  for (const page of pages) {
    for (const [, file, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([\w./-]*)(?:#([^)]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect.soft(existsSync(target), `${page}: ${file}`).toBe(true);
      if (anchor && existsSync(target))
        expect.soft(anchorsIn(target).includes(anchor), `${page}: ${file}#${anchor}`).toBe(true);
    }
  }
});
