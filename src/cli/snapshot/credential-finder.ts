import { pushTo } from '../../model/collections/multimap';
import { Fields } from '../../model/manifest';
import { hidesField } from '../../model/parameters/secrecy';
import { HIDDEN } from '../render/secrets';

/** A shorter value would be found in other texts by chance. */
const SHORTEST = 6;
/** A longer value, such as a Helm release, is not worth remembering: nobody pastes it into a field. */
const LONGEST = 20_000;
/** One setting of a credentials file, whether that is INI, YAML or JSON. */
const SETTING = /(?<![\w.-])([\w.-]+)["']?[ \t]*[:=][ \t]*["']?([^\s"',]+)/g;
/** Such a key only says something about a credential, as `token_uri` does. */
const DESCRIBING_KEY = /(name|arn|id|ur[il]|type|version)$/i;
/** Credentials that their form gives away: a URL's password unless it is a placeholder, a private key, and a JWT. */
const BY_FORM =
  /(?<=:\/\/[^/\s:@]{0,99}:)[^/\s@$%<{(*]+(?=@)|(?<=PRIVATE KEY-----(?:\s|\\n){0,9})[\w+/=][\w+/=\s\\]{40,}|\beyJ[\w-]{8,}\.eyJ[\w-]+\.[\w-]*/g;
/** What errors repeat of a request or a connection string. */
const IN_ERRORS =
  /(?<=\b(?:Bearer|Basic) )[\w+/=.~-]{16,}|(?<=(?:pass(?:word|wd)|secret|token|key|sig|signature)=)[^\s"'&;]+/gi;

/** How the API server names an object that it lacks. Some Secret's value, such as an account's name, may be part of that. */
const MISSING_NAME = /("[a-z0-9.-]+" not found)/;

/** Finds credentials inside texts, by their form or because a Secret has them. */
export class CredentialFinder {
  private readonly wholeValues = new Set<string>();
  /** Unlike a host or a region, which connection Secrets have too, these belong in no other object. */
  private readonly credentials = new TextSet();
  private readonly unfitForMessages = new TextSet();

  /** @param data a Secret's, in base64. */
  public learn(data: Fields): void {
    for (const [key, encoded] of Object.entries(data)) {
      if (typeof encoded !== 'string' || !encoded || encoded.length > LONGEST) {
        continue;
      }
      const decoded = Buffer.from(encoded, 'base64').toString().trim();
      for (const value of [encoded, decoded]) {
        this.wholeValues.add(value);
        this.learnValue(key, value);
      }
      for (const [, name, value] of decoded.matchAll(SETTING)) {
        if (namesCredential(name)) {
          this.learnValue(name, value);
        }
      }
    }
  }

  public isValueOfSecret(text: string): boolean {
    return text.trim() !== '' && this.wholeValues.has(text.trim());
  }

  public hasCredential(text: string): boolean {
    return text.search(BY_FORM) >= 0 || this.credentials.foundIn(text).length > 0;
  }

  /** A controller's message without credentials and Secrets' values. The name of a missing object stays. */
  public masked(message: string): string {
    return message
      .split(MISSING_NAME)
      .map((part, position) => (position % 2 ? part : this.withoutValues(part)))
      .join('')
      .replace(BY_FORM, HIDDEN)
      .replace(IN_ERRORS, HIDDEN);
  }

  private withoutValues(text: string): string {
    return this.unfitForMessages
      .foundIn(text)
      .sort((left, right) => right.length - left.length)
      .reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
  }

  private learnValue(key: string, value: string): void {
    // A password such as `postgres` is also the name of an engine, which must stay.
    const isWord = /^[A-Z]?[a-z-]+$/.test(value);
    if (namesCredential(key) && !isWord) {
      this.credentials.add(value);
    }
    if (namesCredential(key) || !isWord) {
      this.unfitForMessages.add(value);
    }
  }
}

function namesCredential(key: string): boolean {
  return hidesField({ [key]: '' }, key) && !DESCRIBING_KEY.test(key);
}

/** Looks for thousands of texts in one pass over another. */
class TextSet {
  private readonly byStart = new Map<string, string[]>();

  public add(text: string): void {
    if (text.length >= SHORTEST) {
      pushTo(this.byStart, text.slice(0, SHORTEST), text);
    }
  }

  public foundIn(whole: string): string[] {
    const found: string[] = [];
    for (let start = 0; this.byStart.size && start + SHORTEST <= whole.length; start++) {
      const candidates = this.byStart.get(whole.slice(start, start + SHORTEST));
      candidates?.forEach((text) => whole.startsWith(text, start) && found.push(text));
    }
    return found;
  }
}
