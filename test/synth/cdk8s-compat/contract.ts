// What src/synth/cdk8s-compat assumes of cdk8s. It needs no test runner, so that test/package can run it in projects
// with the lowest and the newest cdk8s that we accept.
import { deepStrictEqual, ok, strictEqual, throws } from 'node:assert';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiObject, App, AppProps, Chart, JsonPatch, Testing, YamlOutputType } from 'cdk8s';
import { Checks, CrossplaneObject, Delivery, Severity, Usage } from 'cdk8s-crossplane';

const OUTPUT_TYPES = [
  'FILE_PER_APP',
  'FILE_PER_CHART',
  'FILE_PER_RESOURCE',
  'FOLDER_PER_CHART_FILE_PER_RESOURCE',
] as const;

function inFolder<T>(use: (outdir: string) => T): T {
  const outdir = mkdtempSync(join(tmpdir(), 'contract-'));
  try {
    return use(outdir);
  } finally {
    rmSync(outdir, { recursive: true });
  }
}

function visibleFilesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => !path.startsWith('.') && statSync(join(folder, path)).isFile())
    .sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

function configMap(chart: Chart, id: string, name?: string): ApiObject {
  return new ApiObject(chart, id, {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: name ? { name } : {},
    data: { on: 'yes' },
  });
}

class ChartWithExtra extends Chart {
  public toJson(): any[] {
    return [...super.toJson(), undefined, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'extra' } }];
  }
}

/** Each way in which charts can depend on each other changes the names of their files. */
const SHAPES: Record<string, (app: App) => void> = {
  'no chart': () => {},
  'independent charts': (app) => {
    const chart = new Chart(app, 'Shop Front');
    configMap(chart, 'late').addDependency(configMap(chart, 'early', 'system:early'));
    configMap(chart, 'renamed').addJsonPatch(JsonPatch.replace('/metadata/name', 'patched'));
    configMap(new ChartWithExtra(app, 'extra'), 'own');
    new Chart(app, 'empty');
  },
  'a chart that depends on another': (app) => {
    const [first, second] = [new Chart(app, 'first'), new Chart(app, 'second')];
    [first, second].forEach((chart) => configMap(chart, 'map'));
    first.addDependency(second);
  },
  'an object that depends on another chart': (app) =>
    configMap(new Chart(app, 'first'), 'map').addDependency(configMap(new Chart(app, 'second'), 'map')),
  'dependencies within and between later charts': (app) => {
    const [, second, third] = ['first', 'second', 'third'].map((id) => new Chart(app, id));
    const [a, b, c] = ['a', 'b', 'c'].map((id) => configMap(third, id));
    a.addDependency(c, configMap(second, 'map'));
    configMap(new Chart(third, 'inner'), 'map').addDependency(configMap(second, 'other'));
    c.addDependency(b);
  },
  'nested charts': (app) => {
    const outer = new Chart(app, 'outer');
    [outer, new Chart(outer, 'inner')].forEach((chart) => configMap(chart, 'map'));
  },
};

function outputOf(props: AppProps, build: (app: App) => void, withLibrary: boolean): object {
  return inFolder((outdir) => {
    const app = new App({ ...props, outdir });
    if (withLibrary) {
      Checks.of(app);
    }
    build(app);
    app.synth();
    return { files: visibleFilesIn(outdir), text: app.synthYaml() };
  });
}

function countPasses(app: App): () => number {
  let passes = 0;
  Checks.of(app).addRule({ id: 'count', severity: Severity.NOTE, check: () => void passes++ });
  return () => passes;
}

export const CONTRACT: Record<string, () => void> = {
  'cdk8s has no output type, and App no method or setting, that we have not seen': () => {
    deepStrictEqual(
      Object.values(YamlOutputType).filter((each) => typeof each === 'string'),
      [...OUTPUT_TYPES],
    );
    const members = [...Object.getOwnPropertyNames(App.prototype), ...Object.keys(new App())].sort();
    deepStrictEqual(members, [
      'charts',
      'constructor',
      'node',
      'outdir',
      'outputFileExtension',
      'recordConstructMetadata',
      'resolvers',
      'synth',
      'synthYaml',
      'writeConstructMetadata',
      'yamlOutputType',
    ]);
  },

  'we write the files and the text that cdk8s writes': () => {
    for (const type of OUTPUT_TYPES) {
      for (const [shape, build] of Object.entries(SHAPES)) {
        for (const more of [{}, { outputFileExtension: '.yml', recordConstructMetadata: true }]) {
          const props = { yamlOutputType: YamlOutputType[type], ...more };
          deepStrictEqual([type, shape, outputOf(props, build, true)], [type, shape, outputOf(props, build, false)]);
        }
      }
    }
  },

  'cdk8s validates the app, and writes nothing of its own': () =>
    inFolder((outdir) => {
      const app = new App({ outdir, recordConstructMetadata: true });
      Checks.of(app);
      const object = configMap(new Chart(app, 'first'), 'map');

      new (class extends Chart {
        public toJson(): any[] {
          throw new Error('the last chart fails');
        }
      })(app, 'last');
      throws(() => app.synth(), /the last chart fails/);
      strictEqual(readdirSync(outdir).join(), '');
      object.node.addValidation({ validate: () => ['not valid'] });
      throws(() => app.synth(), /not valid/);
      throws(() => app.synthYaml(), /not valid/);
    }),

  'validations run twice in a synth, however many charts there are': () =>
    inFolder((outdir) => {
      const app = new App({ outdir });
      let runs = 0;
      Checks.of(app);
      app.node.addValidation({ validate: () => (runs++, []) });
      ['a', 'b', 'c', 'd'].forEach((id) => configMap(new Chart(app, id), 'map'));
      app.synth();
      strictEqual(runs, 2);
    }),

  'the app is judged once in each synth, and again in the next': () =>
    inFolder((outdir) => {
      const app = new App({ outdir });
      const passes = countPasses(app);
      const [chart] = ['a', 'b', 'c'].map((id) => new Chart(app, id));
      const counts = [() => app.synth(), () => app.synth(), () => app.synthYaml(), () => Testing.synth(chart)].map(
        (synth) => (synth(), passes()),
      );
      deepStrictEqual(counts, [1, 2, 3, 4]);
    }),

  'synth is found on the class, as jsii looks for it, and other apps are left alone': () =>
    inFolder((outdir) => {
      const app = new App({ outdir });
      Delivery.kubectl(app);
      configMap(new Chart(app, 'chart'), 'map');
      app.constructor.prototype.synth.call(app);
      deepStrictEqual(Object.keys(visibleFilesIn(outdir)), ['02-credentials.k8s.yaml']);
      ok(app instanceof App);
      strictEqual(Object.getPrototypeOf(new App()), App.prototype);
    }),

  'a subclass finds the files written when the inherited synth returns': () => {
    class ListingApp extends App {
      public written: string[] = [];
      public synth(): void {
        super.synth();
        this.written = [...readdirSync(this.outdir)].filter((name) => name.endsWith('.yaml'));
      }
    }
    const writtenWith = (setUp: (app: App) => void): string[] =>
      inFolder((outdir) => {
        const app = new ListingApp({ outdir });
        setUp(app);
        configMap(new Chart(app, 'chart'), 'map');
        app.synth();
        return app.written;
      });
    deepStrictEqual([Delivery.kubectl, Checks.of, () => {}].map(writtenWith), [
      ['02-credentials.k8s.yaml'],
      ['chart.k8s.yaml'],
      ['chart.k8s.yaml'],
    ]);
  },

  "a chart renders an object through the object's own toJson, so annotations outlast JSON patches": () => {
    const app = new App();
    Delivery.argoCd(app);
    const chart = new Chart(app, 'chart');
    configMap(chart, 'map').addJsonPatch(JsonPatch.add('/metadata/annotations', { own: 'yes' }));
    const { annotations } = Testing.synth(chart)[0].metadata;
    deepStrictEqual([annotations.own, annotations['cdk8s-crossplane/delivery']], ['yes', 'argo-cd']);
  },

  "an object's namespace can be replaced after cdk8s has taken it from the chart": () => {
    const chart = new Chart(new App(), 'chart', { namespace: 'orders' });
    const props = { apiVersion: 'example.org/v1', kind: 'Region', namespaced: false };
    const object = new CrossplaneObject(chart, 'north', props);
    deepStrictEqual([object.metadata.namespace, object.toJson().metadata], [undefined, { name: 'north' }]);
  },

  'a label without a value is left out': () => {
    const object = configMap(new Chart(new App(), 'chart', { labels: { gone: 'soon' } }), 'map', 'map');
    object.metadata.addLabel('gone', undefined as never);
    strictEqual(object.toJson().metadata.labels, undefined);
  },

  'instanceof tells our subclasses of ApiObject from other ApiObjects': () => {
    const chart = new Chart(new App(), 'chart');
    const own = new CrossplaneObject(chart, 'north', { apiVersion: 'example.org/v1', kind: 'Region' });
    const typesOf = (object: object): boolean[] =>
      [ApiObject, CrossplaneObject, Usage].map((type) => object instanceof type);
    deepStrictEqual([own, configMap(chart, 'map')].map(typesOf), [
      [true, true, false],
      [true, false, false],
    ]);
  },
};
