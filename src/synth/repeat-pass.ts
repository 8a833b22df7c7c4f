/** `App._synthChart`, called through `Chart.toJson` by `App.synth` or `App.synthYaml` of the same file. */
const CHART_PASS_OF_APP_SYNTH =
  /\._synthChart \((.+):\d+:\d+\)\n(?:.*\n)*?.*(?<!Testing)\.synth(?:Yaml)? \(\1:\d+:\d+\)/;

/**
 * Whether cdk8s is validating the app again within one `app.synth()`, as it does before every chart. Judging the whole
 * app each time would cost objects times charts. cdk8s offers no hook that tells these passes from a new synth, and
 * replacing `app.synth` would not reach callers in other languages, so the call stack has to tell. An unfamiliar stack
 * only costs time: the pass then runs again.
 */
export function isRepeatPass(): boolean {
  // Node's default of ten frames ends just short of `App.synth` when a Delivery or a chart's own `toJson` stands between.
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 32;
  const { stack } = new Error();
  Error.stackTraceLimit = limit;
  return CHART_PASS_OF_APP_SYNTH.test(stack ?? '');
}
