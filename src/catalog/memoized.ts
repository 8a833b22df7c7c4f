/** Remembers the answer for each key, for as long as the process runs. It suits keys that are few, such as API groups. */
export function memoized<K, V>(compute: (key: K) => V): (key: K) => V {
  return rememberingIn(new Map(), compute);
}

/** Remembers the answer for each object, for as long as that object is in use. */
export function memoizedWeakly<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return rememberingIn(new WeakMap(), compute);
}

interface Answers<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

function rememberingIn<K, V>(answers: Answers<K, V>, compute: (key: K) => V): (key: K) => V {
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined && !answers.has(key)) {
      answer = compute(key);
      answers.set(key, answer);
    }
    return answer as V;
  };
}
