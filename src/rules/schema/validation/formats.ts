// The API server's formats are Go's, and differ from JSON Schema's: its duration is `1h30m`, and its URI may be a bare
// path. A JSON Schema library would therefore refuse correct manifests.

/** A string format of the API server. Where `accepts` is not exact, it accepts more than the server does. */
interface Format {
  readonly wanted: string;
  accepts(text: string): boolean;
}

function matching(wanted: string, pattern: RegExp): Format {
  return { wanted, accepts: (text) => pattern.test(text) };
}

/** 4, 6, or 0 for no address. The server allows leading zeros, which Node does not. */
function ipVersion(text: string): number {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few schemas have such a format
  return (require('node:net') as typeof import('node:net')).isIP(text.replace(/\b0+(?=\d)/g, ''));
}

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const version = ipVersion(address);
  return version > 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

function isDnsName(text: string): boolean {
  return text.length <= 253 && /^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$/.test(text) && !/[-.]\.|\.-/.test(text);
}

const DATE = String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`;
const UUID = matching('a UUID', /^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$/i);

/** By name without dashes, as the server looks them up. It ignores a format that it does not know, and so do we. */
const FORMATS: ReadonlyMap<string, Format> = new Map([
  ['byte', matching('base64', /^[A-Za-z0-9+/\r\n]*={0,2}\s*$/)],
  ['cidr', { wanted: 'an address range, such as 10.0.0.0/16', accepts: isCidr }],
  ['date', matching('a date, such as 2030-01-31', new RegExp(`^${DATE}$`))],
  [
    'datetime',
    matching(
      'a time, such as 2030-01-31T12:00:00Z',
      new RegExp(`^${DATE}T\\d\\d:\\d\\d:\\d\\d(.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$`, 'i'),
    ),
  ],
  ['duration', matching('a duration, such as 1h30m', /^[+-]?0$|\d\.?\s*[a-z\u00b5\u03bc]/i)],
  ['email', matching('an email address', /.@./)],
  ['hostname', matching('a host name', /^[^\s/:@]{1,255}$/)],
  ['ipv4', { wanted: 'an IPv4 address', accepts: (text) => ipVersion(text) > 0 && text.includes('.') }],
  ['ipv6', { wanted: 'an IPv6 address', accepts: (text) => ipVersion(text) === 6 }],
  [
    'k8slongname',
    { wanted: 'a name of lowercase letters, digits, dashes and dots', accepts: (text) => !text || isDnsName(text) },
  ],
  ['mac', matching('a MAC address', /^[0-9a-f:.-]{12,}$/i)],
  ['uri', matching('a URI with a scheme, or an absolute path', /^([a-z][a-z0-9+.-]*:|\/|\*$)/i)],
  ['uuid', UUID],
  ['uuid3', UUID],
  ['uuid4', UUID],
  ['uuid5', UUID],
]);

/** What the format wants, if the text is not that. */
export function breaksFormat(name: string, text: string): string | undefined {
  const format = FORMATS.get(name.replaceAll('-', ''));
  return format && !format.accepts(text) ? format.wanted : undefined;
}
