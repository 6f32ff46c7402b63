/** What can be said of a call whose result is unknown. */
import { knownText } from '../../engine/text';
import type { Value } from '../../engine/values';
import type { Dialect } from '../dialect';

/** These fetch a setting by its name, so the name tells what the result is. */
const getters = /^\.?(?:config|env|getenv|os\.Getenv|get|fetch|constant|lookup|method)$/;
const picksRecord = /^\.(?:first|last|take|sole)$/;
/** These leave a value's meaning as it is. */
const conversions = /^\.?(?:bool|string|to_s|to_sym|lower|downcase|toLowerCase|strtolower|trim|strip)$/;
/** These may give another result each time. */
export const changeable = /Scratch|Store|rand|shuffle|sample|cycle|\b(?:pop|shift|next)\b/;
/** Methods that leave their owner as it is. */
const harmless = /^\.(?:map|filter|slice|keys|values|get|sort|uniq|any\?|empty\?|first|last)?$/;

export function mayChangeArguments(name: string, { code }: Dialect): boolean {
  if (code === 'php') return /^array_(?:push|pop|shift|unshift|splice)|sort$/.test(name);
  return name.startsWith('.') && !harmless.test(name);
}

/** What the result of an unknown call is called, where the call's words still say what it is. */
export function nameOfCall(name: string, args: readonly Value[]): string {
  const [first, ...others] = args;
  const subject = first?.kind === 'unknown' ? first.name : '';
  if (conversions.test(name) && others.length === 0) return subject;
  if (['default', 'd', '??'].includes(name)) {
    // A default of true would turn a flag on wherever it is not set.
    const isOn = others.some((value) => value.kind !== 'text' && (value.kind !== 'constant' || Boolean(value.value)));
    return isOn ? '' : subject;
  }
  if (!first) return `${name}()`;
  if (picksRecord.test(name)) return '';
  if (name.startsWith('.') && others.length === 0) return subject && `${subject}${name}`;
  const setting = knownText(name === 'lookup' || first.kind === 'unknown' ? others[0] : first);
  return getters.test(name) && setting ? `${name}('${setting}')` : '';
}
