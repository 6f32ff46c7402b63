/** Reading and writing the fields of objects and the items of lists. */

import { equalityOf } from '../values/questions';
import { constantOf, stringOf } from '../values/text';
import {
  type Fields,
  isNullish,
  isSeveral,
  type Known,
  nothing,
  textFrom,
  type Unknown,
  unknownNamed,
  type Value,
  valueFrom,
} from '../values/values';
import { escape } from './escapes';
import type { CallSite } from './run';

function memberOfUnknown({ key, label, needs, loaded }: Unknown, name: string, site: CallSite): Unknown {
  // Only the last names of a long chain say anything.
  const owner = label.length + name.length > 70 ? '…' : label;
  const member = unknownNamed(`${key}.${name}`, `${owner}.${name}`, site.place, needs);
  // Middleware puts what it has loaded into `locals`.
  return { ...member, loaded: loaded ? 'field' : name === 'locals' ? 'record' : undefined };
}

function memberOfKnown(owner: Known, name: string, site: CallSite): Value {
  const { run } = site;
  if (isNullish(owner)) return run.fail(site);
  if (owner.kind === 'unknown') {
    // Crawlers fetch robots.txt with GET.
    if (name === 'method' && /^request(?:\.node)?(?:\.req|\.request)?$/.test(owner.key))
      return textFrom('GET', site.place);
    if (!/^(?:process|import\.meta)(?:\.env)?$/.test(owner.key)) run.mayFail(site, owner);
    return memberOfUnknown(owner, name, site);
  }
  if (owner.kind === 'dictionary')
    return run.each(run.fieldsOf(owner), ({ known, rest }) => {
      const missing = (): Value => (name in {} ? run.fresh(site) : nothing);
      return known.get(name) ?? (rest ? memberOfUnknown(rest, name, site) : missing());
    });
  if (owner.kind === 'list')
    return run.each(run.itemsOf(owner), (items) => {
      const several = items.find(isSeveral);
      if (!several && name === (owner.isSet ? 'size' : 'length')) return valueFrom(items.length, site.place);
      if (!several && /^\d+$/.test(name) && !owner.isSet) return (items[Number(name)] as Value | undefined) ?? nothing;
      if (name !== 'length') escape(owner, site);
      return run.fresh(site, several && [several.cause]);
    });
  if (owner.kind === 'text' && name === 'length' && constantOf(owner)) return valueFrom(stringOf(owner).length);
  return run.derive(site, `.${name}`, [owner]);
}

export function memberOf(owner: Value, name: string, site: CallSite): Value {
  return site.run.each(owner, (known) => memberOfKnown(known, name, site));
}

export function memberAt(owner: Value, key: Value, site: CallSite): Value {
  const { run } = site;
  return run.each(key, (name) => {
    const constant = constantOf(name);
    if (constant) return memberOf(owner, String(constant.value), site);
    const table = run.narrow(owner);
    const fields = 'kind' in table && table.kind === 'dictionary' ? run.narrow(run.fieldsOf(table)) : undefined;
    // A short table, such as rules by environment, is a chain of conditions.
    if (
      fields &&
      'known' in fields &&
      !fields.rest &&
      fields.known.size <= 8 &&
      ![...fields.known.keys()].some((one) => /^(?:-?\d.*|true|false|null|undefined)$/.test(one))
    )
      return run.forking(
        () => [...fields.known].find(([one]) => run.settle(equalityOf(name, textFrom(one, {}))))?.[1] ?? nothing,
      );
    const result = run.derive(site, '[]', [owner, name]);
    // The result is one of the things inside, and we could not see it being changed.
    escape(owner, site, result);
    return result;
  });
}

export function setMember(owners: Value, keys: Value, value: Value, site: CallSite): void {
  const { run } = site;
  run.each(owners, (owner) =>
    run.each(keys, (key) => {
      const name = constantOf(key);
      if (owner.kind === 'dictionary' && name && !owner.lost && !owner.text) {
        const change = ({ known, rest }: Fields): Fields => {
          run.spend(known.size >> 3);
          return { known: new Map(known).set(String(name.value), value), rest };
        };
        run.write(owner, run.each(owner.content, change));
        owner.node = undefined;
      } else if (
        owner.kind === 'unknown' &&
        /^request\b.*\.(?:statusCode|status)$/.test(`${owner.key}.${name?.value}`)
      ) {
        run.answer('status', () => value);
      } else {
        escape(owner, site);
        escape(value, site);
      }
    }),
  );
}
