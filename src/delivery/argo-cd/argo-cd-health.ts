import { Yaml } from 'cdk8s';

const CONDITIONS = `local conditions = {}
for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
  conditions[condition.type] = condition
end
local function holds(name)
  return conditions[name] ~= nil and conditions[name].status == "True"
end
local function once(done, message)
  return done and { status = "Healthy" } or { status = "Progressing", message = message }
end
`;

const CROSSPLANE_KINDS = `if obj.spec == nil or obj.spec.forProvider == nil then
  if obj.spec ~= nil and obj.spec.package ~= nil then
    return once(holds("Installed") and holds("Healthy"), "installing the package")
  end
  return once(obj.kind ~= "CompositeResourceDefinition" or holds("Established"), "establishing the kind")
end
`;

const READY_AND_SYNCED = `local synced = conditions["Synced"]
if synced == nil or (synced.observedGeneration or obj.metadata.generation) ~= obj.metadata.generation then
  return once(false, "waiting for the provider")
end
if synced.reason == "ReconcilePaused" then
  return { status = "Healthy", message = "paused" }
end
if synced.status == "False" then
  local message = synced.message or synced.reason
  local retriesByItself = not holds("Ready") and string.find(message, "mustCreate: recording", 1, true)
  return { status = retriesByItself and "Progressing" or "Degraded", message = message }
end
return once(holds("Synced") and holds("Ready"), "waiting for the resource to be ready")
`;

/** The value of `resource.customizations`, the only key of argocd-cm that takes wildcards. */
export function healthCustomizations(providerGroups: readonly string[], compositeGroups: readonly string[]): string {
  const entry = (group: string, script: string): [string, object] => [
    `${group}/*`,
    { 'health.lua.useOpenLibs': true, 'health.lua': script },
  ];
  return Yaml.stringify(
    Object.fromEntries([
      ...['*.crossplane.io', '*.upbound.io', ...providerGroups].map((group) =>
        entry(group, CONDITIONS + CROSSPLANE_KINDS + READY_AND_SYNCED),
      ),
      ...compositeGroups.map((group) => entry(group, CONDITIONS + READY_AND_SYNCED)),
    ]),
  );
}
