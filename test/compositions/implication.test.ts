import { platform } from './fixtures';
import { Condition } from '../../src';
import { testOf } from '../../src/compositions/condition';
import { implies } from '../../src/compositions/implication';

const { spec } = platform().api;
const [a, b] = [spec.flag('a'), spec.flag('b')];
const size = spec.choice('size', ['s', 'm', 'l']);
const count = spec.number('count');
const restore = spec.group('restore', { optional: true });
const [source, note] = [restore.text('source'), restore.text('note', { optional: true })];
const not = (condition) => condition.toCondition().negate();

test.each<[string, any[], any, boolean]>([
  ['a, so a or b', [a], Condition.anyOf([a, b]), true],
  ['a or b, so a', [Condition.anyOf([a, b])], a, false],
  ['a or b and not b, so a', [Condition.anyOf([a, b]), not(b)], a, true],
  ['large, so not small', [size.isEqualTo('l')], not(size.isEqualTo('s')), true],
  ['not small, so large', [not(size.isEqualTo('s'))], size.isEqualTo('l'), false],
  ['neither small nor medium, so large', ['s', 'm'].map((v) => not(size.isEqualTo(v))), size.isEqualTo('l'), true],
  ['over 10, so over 5', [count.isGreaterThan(10)], count.isGreaterThan(5), true],
  ['over 5, so over 10', [count.isGreaterThan(5)], count.isGreaterThan(10), false],
  ['not under 5, so over 5', [not(count.isLessThan(5))], count.isGreaterThan(5), false],
  ['a field is there, so its required sibling is', [note.isPresent], source.isPresent, true],
  ['a group is there, so its optional field is', [restore.isPresent], note.isPresent, false],
  ['a field differs from a value, so it is there', [not(source.isEqualTo('x'))], source.isPresent, false],
])('%s', (_, facts, conclusion, expected) => expect(implies(facts.map(testOf), testOf(conclusion))).toBe(expected));
