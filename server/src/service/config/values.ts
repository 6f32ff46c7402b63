import { Refusal } from '../../support/refusal';
import { likelyMeant } from '../../support/spelling';
import { list, quote } from '../../support/wording';

/** Readers of the values in a configuration. Each returns the value, or refuses it with the reason. */

export type Reader<Value> = (value: unknown, key: string) => Value;

export const text: Reader<string> = (value, key) => {
  if (typeof value !== 'string') throw new Refusal(`${quote(key)} must be a string.`);
  return value;
};

export const flag: Reader<boolean> = (value, key) => {
  if (typeof value !== 'boolean') throw new Refusal(`${quote(key)} must be true or false.`);
  return value;
};

export const texts: Reader<string[]> = (value, key) => {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  throw new Refusal(`${quote(key)} must be a list of strings.`);
};

export function entriesOf(value: unknown, key: string): [string, unknown][] {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new Refusal(`${quote(key)} must be an object.`);
}

const mostListed = 20;

/** `what` is the kind of name, such as "key" or "check". */
export function known<Name extends string>(name: string, names: readonly Name[], what: string): Name {
  const found = names.find((each) => each === name);
  if (found !== undefined) return found;
  const meant = likelyMeant(name, names);
  const choices = names.length > mostListed ? 'docs/checks.md lists them.' : `There are ${list(names, Infinity)}.`;
  throw new Refusal(`There is no ${what} ${quote(name)}. ${meant ? `Did you mean ${quote(meant)}?` : choices}`);
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Reader<Choice> {
  return (value, key) => {
    const choice = choices.find((each) => each === value);
    if (choice === undefined) throw new Refusal(`${quote(key)} must be one of ${choices.join(', ')}.`);
    return choice;
  };
}
