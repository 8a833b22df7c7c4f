import { isFields } from '../../model/manifest';
import { hidesField, hidesText } from '../../model/parameters/secrecy';
import { FunctionResponse } from '../function';
import { isUnknown } from '../unknown';

/** A failure may quote the value that it failed on. This hides those that look like credentials in what the step was given. */
export function withoutCredentials(response: FunctionResponse, given: readonly unknown[]): FunctionResponse {
  const hide = (message: string): string => hideIn(message, credentialsIn(given));
  if (response.status === 'fatal') {
    return { ...response, message: hide(response.message) };
  }
  if (response.status === 'unseen') {
    return { ...response, reason: hide(response.reason) };
  }
  const { incomplete, withheld = {} } = response;
  const held = Object.entries(withheld).map(([name, each]) => [name, { ...each, message: hide(each.message) }]);
  return incomplete || held.length
    ? {
        ...response,
        incomplete: incomplete && { ...incomplete, reason: hide(incomplete.reason) },
        withheld: Object.fromEntries(held),
      }
    : response;
}

/** The texts in a value that look like credentials, by the names of their fields or by their form. */
export function credentialsIn(value: unknown, isHidden: boolean = false): string[] {
  if (Array.isArray(value)) {
    return value.flatMap((item) => credentialsIn(item, isHidden));
  }
  if (isFields(value)) {
    return Object.keys(value).flatMap((field) => credentialsIn(value[field], isHidden || hidesField(value, field)));
  }
  const isKnownText = typeof value === 'string' && value !== '' && !isUnknown(value);
  return isKnownText && (isHidden || hidesText(value)) ? [value] : [];
}

/** A shorter value is hidden only as a whole word, since it may be a part of any word by chance. */
export const SHORTEST_DISTINCT = 6;

/** The text with `(hidden)` for each credential, also where its case is changed or it is encoded. */
export function hideIn(message: string, credentials: readonly string[]): string {
  const forms = credentials.flatMap((text) => [
    text,
    text.toUpperCase(),
    text.toLowerCase(),
    JSON.stringify(text).slice(1, -1),
    Buffer.from(text).toString('base64'),
  ]);
  return [...new Set(forms)]
    .filter((form) => message.includes(form))
    .sort((left, right) => right.length - left.length)
    .reduce((text, form) => {
      const isInAWord = (start: number): boolean =>
        /\w/.test(text.charAt(start - 1) + text.charAt(start + form.length));
      return text.replaceAll(form, (_, start: number) =>
        form.length < SHORTEST_DISTINCT && isInAWord(start) ? form : '(hidden)',
      );
    }, message);
}
