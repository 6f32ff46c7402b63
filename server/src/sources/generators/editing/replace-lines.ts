import { linesHole, valueHole } from '../../../syntax/holes';
import type { Printout } from '../../printers/printer';
import type { Script } from '../../script/modules/script';
import type { Rendering } from '../../source';
import type { Line } from '../lines';
import { editArrayLines } from './array-lines';
import { editObjectLines } from './object-lines';
import { isShared } from './shared-code';

export function lineReplacer(
  script: Script,
  lines: readonly Line[],
  { layout, origins }: Printout,
): Rendering['replaceLines'] {
  return (span, texts) => {
    let offset = 0;
    const placed = lines.map((line) => {
      const origin = line.pieces.map((piece) => origins?.get(piece)).find(Boolean);
      return { ...line, origin, start: (offset += line.text.length) - line.text.length };
    });
    const edits = layout
      ? editObjectLines(script, layout, placed, span, texts)
      : editArrayLines(script, placed, span, texts);
    const hasHole = edits?.some(({ text }) => text.includes(valueHole) || text.includes(linesHole));
    return hasHole || edits?.length === 0 || edits?.some((edit) => isShared(script, edit)) ? undefined : edits;
  };
}
