// Answers as kubectl 1.34 does, from the cluster.json beside it, and logs each call.
const { appendFileSync, readFileSync } = require('node:fs');

const {
  kinds,
  objects = [],
  errors = {},
  discoveryError,
  getError,
  banner,
} = JSON.parse(readFileSync(`${__dirname}/cluster.json`, 'utf8'));
const args = process.argv.slice(2);
appendFileSync(`${__dirname}/calls.log`, `${JSON.stringify(args)}\n`);

const groupOf = (apiVersion) => apiVersion.split('/').at(-2);
const resourceOf = ({ apiVersion, kind }) => [`${kind.toLowerCase()}s`, groupOf(apiVersion)].filter(Boolean).join('.');
function complain(text) {
  console.error(text);
  process.exitCode = 1;
}

if (args[0] === 'config') {
  console.log('prod');
} else if (args[0] === 'api-resources') {
  const rows = kinds.map(({ apiVersion, kind, categories = '' }) => {
    return [`${kind.toLowerCase()}s`, '', apiVersion, 'true', kind, 'get,list', categories];
  });
  const heading = ['NAME', 'SHORTNAMES', 'APIVERSION', 'NAMESPACED', 'KIND', 'VERBS', 'CATEGORIES'];
  for (const row of rows.length ? [heading, ...rows] : []) {
    console.log(row.map((cell) => cell.padEnd(45)).join(''));
  }
  if (discoveryError) {
    complain(discoveryError);
  }
} else if (getError) {
  complain(getError);
} else {
  const resources = args[1].split(',');
  const names = args.slice(2).filter((arg) => !arg.startsWith('--'));
  const found = objects.filter((object) => resources.includes(resourceOf(object)) && !errors[resourceOf(object)]);
  const named = found.filter(({ metadata }) => names.includes(metadata.name));
  if (banner) {
    console.log(banner);
  }
  if (!names.length) {
    found.forEach((object) => console.log(JSON.stringify(object)));
  } else if (named.length) {
    console.log(
      JSON.stringify(names.length > 1 ? { apiVersion: 'v1', kind: 'List', items: named } : named[0], null, 4),
    );
  }
  resources.filter((resource) => errors[resource]).forEach((resource) => complain(errors[resource]));
}
