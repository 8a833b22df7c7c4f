/**
 * The fields whose keys are the user's own in at least one kind of a built-in provider: maps, Helm values and wrapped
 * manifests. The data suite compares this list with the providers' CRDs.
 */
export const OPEN_FIELDS: ReadonlySet<string> = new Set(
  `
  actionProperties additionalData additionalExtensionProperties additionalLoginParameters additionalLoginParams
  additionalOptions additionalProperties additionalVersionWeights advancedOptions airflowConfigOverrides
  allocationResourceTags amiTags annotations appSettings arguments attributeMapping attributes
  authenticationRequestExtraParams backupOptions buildEnvironmentVariables caPools capacities clientMetadata
  clientProperties clusterLabels columnToJsonKeyMappings componentVersion configOverrides configuration
  configurationProtectedSettings configurationSettings connectionAttributes connectorConfiguration
  containerEnvironmentVariables context customAttributes customHeaders customParameters customProperties customTags
  databaseFlags defaultArguments defaultRunProperties dimensions driverLogLevels driverOpts encryptionContextEquals
  encryptionContextSubset endpoints engineConfigs entity entityOverrides envVariables environment
  environmentVariables excludeTags finalBackupTags flags globalSettings header headerParameters headers httpHeaders
  inputPaths ipTags items keepers labelExtractors labels limits logDestination loginParameters manifest mappings
  matchLabels metadata models nodeAffinityLabels nodeLabels nodePublicIpTags nodeSelector nonOverridableArguments
  options overrideProperties parameterMapping parameterOverrides parameters params permissions pipelineParameters
  placementProperties principalTags properties propertyMap providerDetails purposeData pypiPackages queries query
  queryStringParameters recoveryPointTags redisConfigs requestHeaders requestModels requestParameters
  requestTemplates requests requiredClaims resourceLabels resourceManagerTags resourceTags
  resourceTypeManagementPreference resourceTypeOptInPreference responseModels responseParameters responseTemplates
  roles runtimeEnvironmentSecrets runtimeEnvironmentVariables scriptVariables secretEnv secrets serviceLabels
  signingParameters skewedColumnValueLocationMaps sparkConfig sparkEnvironmentVariables stageVariableOverrides
  stageVariables substitutions supportedLoginProviders sysctls systemPropertyColumns tags tagsAll tagsToAdd
  targetTags taskProperties tenantSettings testPhoneNumbers transformNameMapping triggers type userDefinedContext
  userEnvVars userLabels userServiceAccountMapping validationData values valuesImportanceMap variableTags variables
  versionAliases videoCodecOptions volumeAttributes volumeTags webhookProperties workflowParameters
  `
    .trim()
    .split(/\s+/),
);
