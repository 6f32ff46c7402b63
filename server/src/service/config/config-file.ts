import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { Positions } from '../../support/positions';
import { fileKeys, readLayer, type Layer } from './layers';

/** The text of a robots-lens.json, which may hold comments and trailing commas. */
export function parseConfigFile(text: string, name: string, folder: string): Layer {
  const errors: ParseError[] = [];
  const raw: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const layer = readLayer(raw ?? {}, { name, keys: fileKeys, folder });
  const [error] = errors;
  if (!error) return layer;
  // The parser reads on past a slip such as a missing comma. Other mistakes may only follow from the slip.
  const { line } = new Positions(text).positionAt(error.offset);
  const cause = printParseErrorCode(error.error)
    .replace(/\B(?=[A-Z])/g, ' ')
    .toLowerCase();
  return { ...layer, mistakes: [`${name}: Line ${line + 1} is not valid JSON (${cause}).`] };
}
