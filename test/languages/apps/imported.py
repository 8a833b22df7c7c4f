"""Prints what classes from `import --language python` render."""
import json

import cdk8s_crossplane as xp
from cdk8s import Chart, Testing
from imports import net_acme_m_example_org as net
from imports import store_acme_m_example_org as store

chart = Chart(Testing.app(), "shop", namespace="shop")
vpc = net.Vpc(chart, "main", for_provider=net.Vpc.ForProvider(region="north", cidr="10.0.0.0/16"))
subnet = net.Subnet(chart, "private", for_provider=net.Subnet.ForProvider(vpc_id_ref=vpc))
store.Database(
    chart,
    "orders",
    management_policy=xp.ManagementPolicy.full(orphan=True),
    for_provider=store.Database.ForProvider(
        backup_bucket_ref=store.Bucket.from_name("backups"),
        password_secret_ref=xp.SecretKeyReference(secret=xp.Secrets.from_name("login"), key="password"),
    ),
).uses(subnet)

try:
    net.Subnet(Testing.chart(), "wrong", for_provider=net.Subnet.ForProvider(vpc_id_ref=subnet))
except (TypeError, RuntimeError) as error:
    refusal = str(error)

print(json.dumps({"manifests": Testing.synth(chart), "refusal": refusal}))
