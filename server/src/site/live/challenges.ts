/** Answers that come from something between this machine and the site, and so say nothing about what crawlers get. */

/** As much of a page as it takes to know a challenge. */
export const maxErrorPageBytes = 64 * 1024;

const challengeHeaders: [name: string, value: RegExp, service: string][] = [
  ['cf-mitigated', /challenge/i, 'Cloudflare'],
  ['x-amzn-waf-action', /challenge|captcha/i, 'AWS WAF'],
  ['x-vercel-mitigated', /challenge|deny/i, 'Vercel'],
  ['sg-captcha', /challenge/i, 'SiteGround'],
];

/** Only what stands on the challenge page itself. */
const challengePages: [mark: RegExp, service: string][] = [
  [/_cf_chl_opt|cf-browser-verification|<title>\s*Attention Required! \| Cloudflare/i, 'Cloudflare'],
  [/captcha-delivery\.com/, 'DataDome'],
  [/px-captcha/, 'HUMAN'],
  [/sec-if-cpt-container|bm-verify=/, 'Akamai'],
  [/sucuri_cloudproxy_js/i, 'Sucuri'],
  [/Vercel Security Checkpoint/, 'Vercel'],
  [/id="anubis_challenge"/, 'Anubis'],
  [/<title>\s*DDoS-Guard/i, 'DDoS-Guard'],
];

/** A maintenance page can have these titles too, and these services put their names on the page for a site that is down. */
const likelyPages: [mark: RegExp, service: string][] = [
  [/<title>\s*(Just a moment|Attention Required)/i, 'Cloudflare'],
  [/Incapsula incident ID/, 'Imperva'],
  [/errors(\.|&#46;)edgesuite/, 'Akamai'],
  [/Sucuri WebSite Firewall/i, 'Sucuri'],
  [
    /<title>\s*(Checking your browser|One moment|Please wait|Access denied|Human verification|Bot verification|Pardon our interruption)/i,
    'a firewall',
  ],
];

/** These services add their scripts to ordinary pages too, so one marks a challenge only on a page with little else. */
const challengeScripts: [mark: RegExp, service: string][] = [
  [/_Incapsula_Resource/, 'Imperva'],
  [/awswaf\.com|gokuProps/, 'AWS WAF'],
  [/\/\.well-known\/sgcaptcha/, 'SiteGround'],
  [/KPSDK/, 'Kasada'],
];
const longestBarePage = 4096;

/** Who answered in the site's place, as a cause to follow a colon. `page` is the start of the body, if that is HTML. */
export function interceptionIn({ status, headers }: Response, page = ''): string | undefined {
  if (status === 407) return 'the proxy answered 407 and wants a user name and password';
  if (status === 511) return 'the network answered 511 and wants you to sign in';
  // Crawlers get a 5xx too, so only a sure mark sets one aside.
  const hints = status >= 500 ? [] : [...likelyPages, ...(page.length <= longestBarePage ? challengeScripts : [])];
  const service =
    challengeHeaders.find(([name, value]) => value.test(headers.get(name) ?? ''))?.[2] ??
    [...challengePages, ...hints].find(([mark]) => mark.test(page))?.[1];
  if (service) return `${service} answered ${status} with a challenge or block page for bots`;
  return status === 202 && page !== ''
    ? 'it answered 202 with a waiting page, as a challenge for bots does'
    : undefined;
}
