import { Chart } from 'cdk8s';
import { CompositeApi, ManagementPolicy } from 'cdk8s-crossplane';

/** What teams can ask for. It says nothing of any cloud. */
export class DatabaseApi extends CompositeApi {
  public readonly region = this.spec.text('region', { description: 'Where the data is stored.', immutable: true });
  public readonly tier = this.spec.choice('tier', ['test', 'production'], { defaultValue: 'test' });
  public readonly storageGb = this.spec.integer('storageGb', { minimum: 20, defaultValue: 20 });
  public readonly replica = this.spec.flag('replica', { defaultValue: false });
  public readonly dumps = this.spec.textList('dumps', { description: 'A bucket for each.', defaultValue: [] });
  public readonly host = this.status.text('host');

  /** Production data outlives its composite. */
  public readonly dataPolicy = this.tier
    .isEqualTo('production')
    .pickPolicy(ManagementPolicy.full({ orphan: true }), ManagementPolicy.full());

  public constructor(chart: Chart, id: string) {
    super(chart, id, { group: 'platform.acme.io', kind: 'Database' });
    this.addColumn('TIER', this.tier);
    this.addColumn('HOST', this.host);
  }
}
