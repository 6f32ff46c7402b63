import type { CallSite } from '../../engine/run';
import { knownText, spanOfText, textFrom } from '../../engine/text';
import { constant, isNullish, isSeveral, listOf, nothing, type Unknown, type Value } from '../../engine/values';
import { asText, concat, spreadOf } from '../semantics/conversions';
import { memberOf } from '../semantics/members';
import { isTruthy } from '../semantics/questions';
import { asResponseObject, setStatus, writeBody } from '../semantics/reply';
import { callBuiltin, type Builtin } from '../semantics/unknown-calls';

/** The ways in which the frameworks let a route answer. */

const respond: Builtin = [
  2,
  ([body = nothing, options = nothing], site) => ({
    kind: 'response',
    body,
    status: isNullish(options) ? nothing : memberOf(options, 'status', site),
  }),
];

function stopWith(given?: number): Builtin {
  return [
    2,
    ([status = nothing], { run }) =>
      run.throw({ kind: 'response', body: nothing, status: given ? constant(given) : status }),
  ];
}

const remixSeoFields = new Map([
  ['userAgent', 'User-agent'],
  ['allow', 'Allow'],
  ['disallow', 'Disallow'],
  ['sitemap', 'Sitemap'],
  ['crawlDelay', 'Crawl-delay'],
]);

/** `generateRobotsTxt` of remix-seo, which most Remix starters use. */
const printPolicies: Builtin = [
  2,
  ([policies = listOf([]), options = nothing], site) => {
    const { run, span } = site;
    const keeps = isNullish(options) ? nothing : memberOf(options, 'appendOnDefaultPolicies', site);
    const start = keeps === nothing || isTruthy(keeps, site) ? 'User-agent: *\nAllow: /\n' : '';
    const lines = spreadOf(policies, site).flatMap((policy) => {
      const type = isSeveral(policy) ? policy.cause : memberOf(policy, 'type', site);
      const field = remixSeoFields.get(knownText(type) ?? '');
      if (!field) return [asText({ ...run.fresh(site, [type]), hasLines: true }, site), textFrom('\n', span)];
      const value = asText(memberOf(policy, 'value', site), site);
      return [textFrom(`${field}: `, spanOfText(value)), value, textFrom('\n', spanOfText(value))];
    });
    return { kind: 'response', body: concat([textFrom(start, span), ...lines], site), status: nothing };
  },
];

const handlerOf: Builtin = [
  2,
  ([handler = nothing], site) => (handler.kind === 'dictionary' ? memberOf(handler, 'handler', site) : handler),
];

const responders: Record<string, Builtin> = {
  Response: respond,
  'next/server:NextResponse': respond,
  'next/navigation:notFound': stopWith(404),
  'next/navigation:redirect': stopWith(307),
  '@sveltejs/kit:text': respond,
  '@sveltejs/kit:error': stopWith(),
  '@sveltejs/kit:redirect': stopWith(),
  '@nasa-gcn/remix-seo:generateRobotsTxt': printPolicies,
  '@balavishnuvj/remix-seo:generateRobotsTxt': printPolicies,
  defineEventHandler: handlerOf,
  defineCachedEventHandler: handlerOf,
  cachedEventHandler: handlerOf,
  defineHandler: handlerOf,
  eventHandler: handlerOf,
  send: [3, ([, body = nothing], site) => writeBody(body, site)],
  setResponseStatus: [3, ([, status = nothing], site) => setStatus(status, site)],
  sendRedirect: [3, (_, site) => setStatus(constant(302), site)],
};

export function callResponder(callee: Unknown, inputs: readonly Value[], site: CallSite): Value | undefined {
  const [first = nothing] = inputs;
  const method = /^request\.res\.(\w+)$/.exec(callee.key)?.[1];
  if (method === 'write' || method === 'end' || method === 'send') return writeBody(first, site, method !== 'write');
  if (method === 'status' || method === 'writeHead') setStatus(first, site);
  if (method === 'status' || method === 'writeHead' || method === 'setHeader')
    return asResponseObject(callee, site.run);
  // Nitro's functions may be imported or not.
  return callBuiltin(
    responders,
    callee.key.replace(/^(?:h3|#imports|nitro(?:pack)?(?:\/\w+)?):/, ''),
    inputs,
    site,
    undefined,
  );
}
