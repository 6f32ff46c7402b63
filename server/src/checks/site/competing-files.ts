import { describeCrawler } from '../../crawlers/crawler';
import { proveSame } from '../../matching/compare';
import { exampleDecidedAlike } from '../../matching/examples';
import type { Model } from '../../matching/model';
import { allows } from '../../matching/rule-set';
import { generatorKindOf } from '../../sources/generators/names';
import { clip } from '../../support/wording';
import type { Check } from '../check';
import { fileRange } from '../file/file-range';

/** How the rival differs, as a sentence, or `same`, or `unknown`. */
function contrast(model: Model, rival: Model | undefined): string {
  const proof = rival ? proveSame(model, rival) : 'holes';
  if (typeof proof === 'string') return proof === 'same' ? proof : 'unknown';
  if ('fieldChange' in proof) return `They differ in ${proof.fieldChange.field.name}.`;
  const { cohort, difference } = proof;
  const url = clip(exampleDecidedAlike(difference.witness, cohort.before, cohort.after));
  const crawler = cohort.crawlers[0] ? ` for ${describeCrawler(cohort.crawlers[0])}` : '';
  return `They differ: only ${allows(difference.own) ? 'that one' : 'this one'} blocks ${url}${crawler}.`;
}

const verdicts: Partial<Record<string, string>> = {
  same: 'They tell crawlers the same today, but an edit to one of them may never be served.',
  unknown: 'Whether they differ cannot be told without running the app.',
};

export const competingFiles: Check = {
  code: 'competing-files',
  severities: ['warning'],
  explanation: `Two files of one app claim \`/robots.txt\`, such as \`public/robots.txt\` and \`app/robots.ts\`. Only one
of them is served, and which one depends on the framework and the host. The message says whether they differ. Keep one.
next-sitemap writes \`public/robots.txt\` itself, so that pair is reported only when they differ.`,
  example: {
    text: 'User-agent: *\nDisallow: /drafts/\n',
    path: 'public/robots.txt',
    files: {
      'package.json': '{ "dependencies": { "next": "16" } }',
      'app/robots.txt': 'User-agent: *',
    },
    fixed: { files: { 'package.json': '{ "dependencies": { "next": "16" } }' } },
  },
  *find({ document, model, siteFacts: { project, rivals = [] } }) {
    if (document.origin.mayBeProduction === false) return;
    for (const rival of rivals) {
      const pair = [project?.file ?? '', rival.name];
      const isOutput =
        pair.includes('public/robots.txt') && pair.some((name) => generatorKindOf(name) === 'next-sitemap');
      const difference = contrast(model, rival.model);
      if (isOutput && verdicts[difference]) continue;
      const claim = isOutput
        ? 'next-sitemap overwrites public/robots.txt at each build.'
        : `${clip(rival.name)} claims /robots.txt too, and only one of the two is served.`;
      yield { range: fileRange(document), message: `${claim} ${verdicts[difference] ?? difference}` };
    }
  },
};
