import fc from 'fast-check';

/** A second opinion that shares no code with the product: every short URL against every rule. */

export const seeded = (numRuns) => ({
  seed: Number(process.env.SEED ?? 2027),
  numRuns: numRuns * Number(process.env.EFFORT ?? 1),
});

/** No rule holds a z, so it stands for every other character. Two patterns of these lengths always meet within 7. */
export const allPaths = ['/'];
for (const path of allPaths) if (path.length < 8) allPaths.push(...[...'ab/z'].map((letter) => path + letter));

const pattern = fc
  .tuple(
    fc.constantFrom('/', '/', '/', '*'),
    fc.string({ unit: fc.constantFrom(...'aab/*'), maxLength: 3 }),
    fc.constantFrom('', '', '$'),
  )
  .map((parts) => parts.join(''));

export const rule = fc.record({ allow: fc.boolean(), pattern });
export const rules = fc.array(rule, { minLength: 1, maxLength: 6 });

export const lineOf = ({ allow, pattern }) => `${allow ? 'Allow' : 'Disallow'}: ${pattern}`;
export const fileOf = (list, agent = '*') =>
  `User-agent: ${agent}\n${list.map((each) => `${lineOf(each)}\n`).join('')}`;

export const groups = fc.array(
  fc.record({
    agents: fc.uniqueArray(fc.constantFrom('*', 'Googlebot', 'GPTBot', 'OtherBot'), { minLength: 1, maxLength: 2 }),
    rules: fc.array(rule, { minLength: 1, maxLength: 3 }),
  }),
  { minLength: 1, maxLength: 4 },
);

export const fileOfGroups = (list) =>
  list.map(({ agents, rules }) => fileOf(rules, agents.join('\nUser-agent: '))).join('\n');

const matchesByPattern = new Map();

function matchesOf(pattern) {
  if (!matchesByPattern.has(pattern)) {
    const regex = new RegExp(`^${pattern.replaceAll('*', '.*')}`);
    matchesByPattern.set(
      pattern,
      Uint8Array.from(allPaths, (path) => regex.test(path)),
    );
  }
  return matchesByPattern.get(pattern);
}

/** For each of `allPaths`, the rule that decides it. */
export function winners(list) {
  const ranked = list.toSorted((one, other) => other.pattern.length - one.pattern.length || other.allow - one.allow);
  const matches = ranked.map(({ pattern }) => matchesOf(pattern));
  return allPaths.map((_, at) => ranked.find((_, index) => matches[index][at]));
}

export const verdicts = (list) =>
  winners(list)
    .map((winner) => (winner?.allow === false ? 'b' : 'a'))
    .join('');

/** The rules for a token in a file that has only clean lines. */
export function rulesIn(text, ...tokens) {
  const found = [];
  for (const [, name, value] of text.matchAll(/^(User-agent|Allow|Disallow): ?(\S*)/gm)) {
    if (name !== 'User-agent') found.at(-1).rules.push({ allow: name === 'Allow', pattern: value });
    else if (found.at(-1)?.rules.length === 0) found.at(-1).agents.push(value);
    else found.push({ agents: [value], rules: [] });
  }
  const token = [...tokens, '*'].find((each) => found.some(({ agents }) => agents.includes(each)));
  return found
    .filter(({ agents }) => agents.includes(token))
    .flatMap((group) => group.rules)
    .filter(({ pattern }) => pattern);
}
