import { App } from 'cdk8s';

/** Synthesizes an app that is meant to fail, and prints why without a stack trace. */
export function showFailure(defineApp: () => App): void {
  try {
    console.log(defineApp().synthYaml());
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
