/** Generated files of a given size, the same on every run. */

function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

const word = (random, length = 4 + random(6)) =>
  Array.from({ length }, () => String.fromCharCode(97 + random(26))).join('');
const agentName = (number) =>
  `bot${number.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}`;

function fill(bytes, head, next, seed = 1) {
  const random = randomFrom(seed);
  let text = head;
  for (let at = 0; ; at++) {
    const more = next(at, random);
    if (text.length + more.length > bytes) return text;
    text += more;
  }
}

const star = 'User-agent: *\n';
const sections = ['shop', 'blog', 'docs', 'help', 'account', 'search', 'media', 'api'];
const mistakes = [
  'Disalow: /',
  'Disallow /',
  'Disallow: ',
  'Frob: ',
  'Sitemap: /',
  'some words ',
  'User-agnet: ',
  'Disallow: /a /',
];

/** Like a large shop's: mostly plain blocks, some wildcards, some exceptions. */
export const ordinary = (bytes, seed = 1) =>
  fill(
    bytes,
    star,
    (_, random) => {
      const folder = `/${sections[random(8)]}/${word(random)}`;
      const kind = random(20);
      if (kind === 0) return `Disallow: /*?${word(random)}=\n`;
      return kind === 1 ? `Disallow: ${folder}/\nAllow: ${folder}/${word(random)}\n` : `Disallow: ${folder}/\n`;
    },
    seed,
  );

export const awkwardShapes = {
  'wildcards, half Allow': (bytes) =>
    fill(bytes, star, (at, random) => `${at % 2 ? 'Allow' : 'Disallow'}: /*${word(random)}\n`),
  'many agents share many rules': (bytes) =>
    fill(
      bytes,
      fill(bytes / 2, '', (at) => `User-agent: ${agentName(at)}\n`),
      (_, random) => `Disallow: /${word(random)}/\n`,
    ),
  'many groups': (bytes) =>
    fill(
      bytes,
      `${star}Disallow: /private/\n`,
      (at, random) => `User-agent: ${agentName(at)}\nDisallow: /${word(random)}/\n\n`,
    ),
  'each agent in another mix of groups': (bytes) =>
    fill(bytes, '', (_, random) => {
      const agents = Array.from({ length: 20 }, () => `User-agent: ${agentName(random(bytes / 250))}\n`);
      return (
        agents.join('') +
        Array.from({ length: 20 }, (_, at) => `${at % 5 ? 'Disallow' : 'Allow'}: /${word(random, 3)}\n`).join('')
      );
    }),
  'one agent in every group': (bytes) =>
    fill(bytes, '', (at) => `${star}${at % 2 ? 'Allow' : 'Disallow'}: /a${at >> 1}\n`),
  'one rule repeated': (bytes) => fill(bytes, star, () => 'Disallow: /same/\n'),
  'one huge line of *a': (bytes) => fill(bytes, `${star}Allow: /*b\nDisallow: /`, () => '*a'),
  'every line a mistake': (bytes) =>
    fill(bytes, star, (at, random) => `${mistakes[at % mistakes.length]}${word(random)}\n`),
};

/** Half of them start like one of the file's rules. */
export function urlsFor(text, amount) {
  const random = randomFrom(7);
  const paths = [...text.matchAll(/allow: *(\/\S*)/gi)].map(([, path]) => path.replaceAll('*', 'x').replace('$', ''));
  return Array.from(
    { length: amount },
    (_, at) => `https://shop.example${at % 2 ? paths[random(paths.length)] : `/${word(random)}/`}${word(random)}`,
  );
}
