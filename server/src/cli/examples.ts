/** The examples that open the help. Those with a task also open `robots-lens --help`. */
const examples: [args: string, task?: string][] = [
  ['check', 'Check my site'],
  ['check https://shop.example --crawl'],
  ['test robots.txt /cart/1', 'Find out why a URL is blocked'],
  ['test robots.txt --urls Pages.csv --only blocked'],
  ['policy robots.txt --block ai-training', 'Decide about AI crawlers'],
  ['policy robots.txt --block ai-search --path /premium/ --write'],
  ['diff --base main --agent search --only blocked', 'Guard a deploy'],
  ['diff https://shop.example robots.txt'],
  ['traffic robots.txt access.log', 'Stop wasteful crawling'],
  ['inspect https://shop.example/shoes'],
  ['access robots.txt'],
  ['allow robots.txt /bookshop --write'],
  ['block robots.txt /cart/ --folder'],
  ['block robots.txt --parameter sort --write'],
  ['render app/robots.ts'],
  ['format robots.txt'],
  ['lsp --stdio'],
];

export function examplesFor(command: string): string {
  const lines = examples.flatMap(([args, task]) => {
    const line = `  robots-lens ${args}`;
    if (command === 'robots-lens') return task ? [`  # ${task}`, line] : [];
    return args.split(' ')[0] === command ? [line] : [];
  });
  return `Examples:\n${lines.join('\n')}\n`;
}
