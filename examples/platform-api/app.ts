import { App, AppProps, Chart } from 'cdk8s';
import { DatabaseApi } from './api';
import { composeOnAws } from './aws';
import { composeOnGcp } from './gcp';
import { Delivery, Guardrails } from 'cdk8s-crossplane';

export function defineApp(props: AppProps = {}): App {
  const app = new App(props);
  Delivery.argoCd(app);

  const platform = new Chart(app, 'platform');
  new Guardrails(platform, 'guardrails');
  const api = new DatabaseApi(platform, 'database');
  composeOnAws(api);
  const gcp = composeOnGcp(api);

  const orders = new Chart(app, 'orders', { namespace: 'orders' });
  api.create(orders, 'orders', { region: 'eu-west-1', tier: 'production', replica: true, dumps: ['nightly'] });
  api.create(orders, 'reports', { region: 'europe-west1' }, { composition: gcp });
  return app;
}
