import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ordinary } from '../support/shapes';

/** A little under the limit, so that an edit does not cross it. */
export const fullSize = 511_000;

const folder = process.env.ROBOTS_LENS_REFERENCE;

function real(name) {
  const text = readFileSync(join(folder, 'corpus/sites', name), 'utf8');
  return text.length > fullSize ? text.slice(0, text.lastIndexOf('\n', fullSize) + 1) : text;
}

export const small = readFileSync(join(__dirname, '../../docs/example/robots.txt'), 'utf8');
export const large = folder ? real('docs.oracle.com--2019.txt') : ordinary(fullSize, 2);

export const inputs = {
  'small example': small,
  'generated, 100 rules': ordinary(2_600),
  'generated, 500 rules': ordinary(13_000),
  ...(folder && {
    'levi.com': real('www.levi.com--2025.txt'),
    'stuttgarter-nachrichten.de': real('www.stuttgarter-nachrichten.de--2025.txt'),
    'docs.oracle.com, 500 KiB': large,
  }),
  'generated, 500 KiB': ordinary(fullSize),
};
