import { oncePer } from '../../../support/collections';
import { Evaluator } from '../../engine/evaluator';
import type { CallSite } from '../../engine/run';
import { Scope } from '../../engine/scope';
import { knownText, nowhere } from '../../engine/text';
import type { Node as TreeNode } from '../../engine/tree';
/** Follows each file once, when something of it is first used, and looks up its exports. */

import type { ImportDeclaration, Node } from '@babel/types';
import { dictionaryOf, noReach, nothing, type Closure, type Need, type Unknown, type Value } from '../../engine/values';
import { variable } from '../compiling/compiler';
import { compile } from '../compiling/statements';
import { declaredBy, nameOf } from '../nodes';
import { memberOf } from '../semantics/members';
import type { Library } from './library';
import type { Import } from './resolve';
import type { Script } from './script';
import { forgetSharedState } from './shared-state';

function isCommonJs({ body }: Script): boolean {
  return !body.some(({ type }) => type.startsWith('Export'));
}

function importedName(specifier: ImportDeclaration['specifiers'][number]): string {
  if (specifier.type === 'ImportSpecifier') return nameOf(specifier.imported) ?? '';
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
}

/** The names that a statement exports, but for those of `export *`. */
export function exportedBy(node: Node): string[] {
  if (node.type === 'ExportDefaultDeclaration') return ['default'];
  if (node.type !== 'ExportNamedDeclaration' || node.exportKind === 'type') return [];
  return [...declaredBy(node.declaration), ...node.specifiers.map(({ exported }) => nameOf(exported) ?? '')];
}

const compiledImport = oncePer((script: Script) => compile(script, { isEntry: false }));

/** The modules of one run. */
export class Modules {
  private readonly scopes = new Map<string, Scope>();
  /** The exports that are being looked up, so that a cycle of re-exports ends. */
  private readonly sought = new Set<string>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly library: Library,
    private readonly entry: { script: Script; nodes: readonly TreeNode[] },
  ) {}

  get hasImported(): boolean {
    return this.scopes.size > 1;
  }

  /** The name `*` gives all exports as an object. */
  exportOf(script: Script, name: string, site: CallSite): Value | undefined {
    const key = `${script.uri} ${name}`;
    if (this.sought.has(key)) return undefined;
    const scope = this.scopeOf(script);
    this.sought.add(key);
    const value = this.lookUp(script, scope, name, site);
    this.sought.delete(key);
    return value;
  }

  private scopeOf(script: Script): Scope {
    const known = this.scopes.get(script.uri);
    if (known) return known;
    const { run } = this.evaluator;
    const scope = new Scope();
    this.scopes.set(script.uri, scope);
    if (isCommonJs(script)) {
      const exports = dictionaryOf([], nowhere);
      scope.declare('exports', exports);
      scope.declare('module', dictionaryOf([['exports', exports]], nowhere));
    }
    scope.declare('require', this.loader(script, false));
    scope.declare('%import', this.loader(script, true));
    for (const node of script.body) if (node.type === 'ImportDeclaration') this.declareImport(node, script, scope);
    const isEntry = script === this.entry.script;
    this.evaluator.execute(isEntry ? this.entry.nodes : compiledImport(script), scope);
    if (!isEntry) forgetSharedState(script, scope, run);
    return scope;
  }

  private declareImport({ source, specifiers }: ImportDeclaration, { uri }: Script, scope: Scope): void {
    const { run } = this.evaluator;
    const from = this.library.importOf(uri, source.value);
    const script = this.library.scripts.get(from);
    // Loading a file may change what another exports.
    if (script) this.scopeOf(script);
    else if (specifiers.length === 0) run.effects.push(from);
    for (const specifier of specifiers)
      scope.declare(specifier.local.name, nothing).imported = (span) =>
        this.imported(from, importedName(specifier), { run, words: specifier.local.name, span });
  }

  /** `require`, or `import()`. */
  private loader({ uri }: Script, isDynamicImport: boolean): Closure {
    const { run } = this.evaluator;
    const call: Closure['call'] = ([specifier = nothing], at) => {
      const name = knownText(specifier);
      if (name === undefined) return run.fresh(at, [specifier]);
      const from = this.library.importOf(uri, name);
      const script = this.library.scripts.get(from);
      // What `import()` makes of these depends on the bundler.
      if (isDynamicImport && script && (isCommonJs(script) || script.uri.endsWith('.json'))) return run.fresh(at);
      const value = this.imported(from, '*', { ...at, run });
      if (value.kind === 'unknown') run.mayFail(at, value);
      return isDynamicImport ? { kind: 'promise', value } : value;
    };
    return { kind: 'closure', call, reach: () => noReach };
  }

  private imported(from: Import, name: string, site: CallSite): Value {
    const script = this.library.scripts.get(from);
    const owner = from.specifier.startsWith('.') ? `${from.from} ${from.specifier}` : from.specifier;
    return (script && this.exportOf(script, name, site)) ?? unreadExport(`${owner}:${name}`, [from], site);
  }

  private lookUp(script: Script, scope: Scope, name: string, site: CallSite): Value | undefined {
    const { run } = site;
    const read = (local: string): Value => this.evaluator.valueOf(variable(local, site), scope);
    run.budget.spend(script.body.length >> 2);
    if (isCommonJs(script) || script.uri.endsWith('.json')) {
      const all = isCommonJs(script) ? memberOf(read('module'), 'exports', site) : read('default');
      return name === 'default' || name === '*' ? all : memberOf(all, name, site);
    }
    const from = (source: { value: string }): Import => this.library.importOf(script.uri, source.value);
    const stars = script.body.flatMap((node) => (node.type === 'ExportAllDeclaration' ? from(node.source) : []));
    if (name === '*') {
      const fields = script.body
        .flatMap(exportedBy)
        .map((one) => [one, this.exportOf(script, one, { ...site, span: nowhere }) ?? run.fresh(site)] as const);
      return dictionaryOf(fields, nowhere, stars.length > 0 ? run.fresh(site) : undefined);
    }

    const node = script.body.find((statement) => exportedBy(statement).includes(name));
    if (node?.type === 'ExportNamedDeclaration' && !node.declaration) {
      const specifier = node.specifiers.find(({ exported }) => nameOf(exported) === name);
      const local = specifier?.type === 'ExportSpecifier' ? specifier.local.name : '*';
      return node.source ? this.imported(from(node.source), local, site) : read(local);
    }
    if (node) return read(name);

    const unread: Need[] = stars.filter((star) => !this.library.scripts.has(star));
    for (const star of name === 'default' ? [] : stars) {
      const other = this.library.scripts.get(star);
      const value = other && this.exportOf(other, name, site);
      if (value?.kind === 'unknown' && value.key.startsWith('*:')) unread.push(...(value.needs ?? []));
      else if (value) return value;
    }
    return unread.length > 0 ? unreadExport(`*:${script.uri}:${name}`, unread, site) : undefined;
  }
}

function unreadExport(key: string, needs: readonly Need[], site: CallSite): Unknown {
  return { ...site.run.derive(site, '', []), key, needs };
}
