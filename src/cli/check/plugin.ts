/** The `properties` of the plugin's entry in cdk8s.yaml. */
export interface CheckPluginProps {
  /**
   * Files or folders of CRDs and XRDs to check fields against.
   *
   * @default - only the definitions among the app's own manifests
   */
  readonly crds?: string[];

  /**
   * Whether warnings fail the validation too.
   *
   * @default false
   */
  readonly strict?: boolean;

  /**
   * The configuration file.
   *
   * @default - cdk8s-crossplane.yaml in the working folder, if there is one
   */
  readonly config?: string;
}

/**
 * A cdk8s validation plugin that runs `cdk8s-crossplane check` on the output of `cdk8s synth`.
 *
 * It is for an app, in any language, that uses none of this library's constructs. List it under `validations` in
 * cdk8s.yaml, and the cdk8s command line creates it and calls it.
 *
 * @example
 * // The cdk8s command line does this for an entry in cdk8s.yaml with these `properties`.
 * new CheckPlugin({ crds: ['crds'], strict: true });
 */
export class CheckPlugin {
  constructor(private readonly props: CheckPluginProps = {}) {}

  /**
   * Checks the synthesized manifests and submits the report.
   *
   * @param context the cdk8s command line's `ValidationContext`.
   */
  public async validate(context: any): Promise<void> {
    // Apps that import the library should not pay for loading the reader.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const { validateManifests } = require('./plugin-validation') as typeof import('./plugin-validation');
    await validateManifests(context, this.props);
  }
}
