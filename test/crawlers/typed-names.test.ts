import { expect, test } from 'vitest';
import { brandNamed } from '../../server/src/crawlers/brands';
import { Catalogue } from '../../server/src/crawlers/catalogue';
import { parseCrawler, parseCrawlers } from '../../server/src/crawlers/typed-names';

const parse = (name) => parseCrawler(Catalogue.builtIn, name);

test.each([
  ...[
    'Googelbot',
    'Google bot',
    'Googlbot',
    'Google',
    'Gooogle-bot',
    'Googlebot-Smartphone',
    'Googlebot bingbot',
    'Googlebot is',
    'Googelbot bingbt',
  ]
    .concat(['User-agent: Googlebot', '"Googlebot"', 'Googlebot*', 'G\u043E\u043Eglebot'])
    .map((name) => [name, 'Googlebot']),
  ['GTPBot', 'GPTBot'],
  ['CBot', 'CCBot'],
  ['bing', 'bingbot'],
  ['Googlebot-Images', 'Googlebot-Image'],
  ['all', '*'],
  ['**', '*'],
])('%j is taken for a slip of %s', (name, meant) => {
  expect(() => parse(name)).toThrow(name.includes('\u043E') ? /not the name|Did you mean/ : `Did you mean ${meant}?`);
});

test.each(['', ' ', 'AcmeBot is', 'a,b', 'Acme*'])('%j is not one name', (name) =>
  expect(() => parse(name)).toThrow('not the name of one crawler'),
);

test.each(['AcmeIndexer', 'FooBot', 'BazBot', 'Offline Explorer', 'ExampleBot', 'MyBot', 'TestBot'])(
  '%s is merely unknown',
  (name) => expect(parse(name)).toMatchObject({ name, profile: undefined }),
);

test('every token of the catalogue but a company name is taken, in any letter case and with a version', () => {
  for (const { token } of Catalogue.builtIn.profiles)
    if (token !== 'OpenAI') expect(parse(` ${token.toUpperCase()}/1.0`).name).toBe(token);
});

test.each([
  ...['OpenAI', 'open ai', 'OpenAIBot', 'ChatGPT', 'ChatGPT-4o'].map((name) => [
    name,
    'GPTBot, OAI-SearchBot or ChatGPT-User',
  ]),
  ...['Anthropic', 'Claude', 'claude.ai', 'Claude 3'].map((name) => [
    name,
    'ClaudeBot, Claude-SearchBot or Claude-User',
  ]),
  ...['Gemini', 'Bard', 'Google Gemini', 'GeminiBot'].map((name) => [name, 'Google-Extended']),
  ...['Copilot', 'Microsoft', 'Microsoft Copilot'].map((name) => [name, 'bingbot']),
  ['SearchGPT', 'OAI-SearchBot'],
  ['Perplexity.ai', 'PerplexityBot or Perplexity-User'],
  ['Mistral', 'MistralAI-Training, MistralAI-Index or MistralAI-User'],
  ['DeepSeek', 'DeepSeekBot'],
])('%s is a company or a product', (name, tokens) => {
  expect(() => parse(name)).toThrow(new RegExp(`^Cannot tell, because .* not a crawler. Did you mean ${tokens}\\?$`));
});

test('a product without a documented crawler gets no verdict either', () => {
  expect(() => parse('Grok')).toThrow('documents no name');
});

test("every token that is given for a product is the catalogue's", () => {
  for (const name of 'ChatGPT Claude Gemini Copilot Siri Llama Facebook Kimi Doubao TikTok Twitter'.split(' '))
    for (const token of brandNamed(Catalogue.builtIn, name).tokens) expect(parse(token).profile.token).toBe(token);
});

const namesFor = (name) => parseCrawlers(Catalogue.builtIn, name).map((crawler) => crawler.name);

test('a purpose stands for the crawlers in use that serve it', () => {
  expect(namesFor('search')).toEqual(['Googlebot', 'bingbot']);
  expect(namesFor(' AI-Training')).toEqual(expect.arrayContaining(['GPTBot', 'Google-Extended']));
  expect(namesFor('ai-training')).not.toContain('anthropic-ai');
  expect(namesFor('ai-other')).not.toContain('OpenAI');
  expect(namesFor('seo')).toContain('AhrefsBot');
});

test.each([
  ...['AI training', 'ai_training', 'training', 'ai-traning', 'ai-train'].map((name) => [name, 'ai-training']),
  ['search engines', 'search'],
  ['AI', 'ai-training or ai-search'],
])('%s is taken for a slip of the purpose %s', (name, meant) => {
  expect(() => namesFor(name)).toThrow(`Did you mean ${meant}`);
});
