import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { configNamed, configProps } from './typed-props';
import { credentialsSpec } from '../resources/configs/credentials';
import { ProviderConfig, type ProviderConfigOptions } from '../resources/configs/provider-config';
import type { IProviderConfig, ProviderConfigReferenceOptions } from '../resources/configs/provider-config-reference';
import { checkSecret, type SecretKeyReference } from '../resources/configs/secrets';
import { checkOptionNames } from '../resources/misuse';
import type { Json } from '../resources/render';

const POSTGRESQL_API = 'postgresql.sql.m.crossplane.io/v1alpha1';
const MYSQL_API = 'mysql.sql.m.crossplane.io/v1alpha1';
const MSSQL_API = 'mssql.sql.m.crossplane.io/v1alpha1';

/** The keys of a Secret that hold the details of a database server. */
export interface SqlSecretKeys {
  /**
   * The key of the host name.
   * @default "endpoint"
   */
  readonly endpoint?: string;

  /**
   * The key of the port.
   * @default "port"
   */
  readonly port?: string;

  /**
   * The key of the user name.
   * @default "username"
   */
  readonly username?: string;

  /**
   * The key of the password.
   * @default "password"
   */
  readonly password?: string;
}

/**
 * How provider-sql reaches a database server.
 *
 * @example
 * // This Secret has the host name in the key `address`, and the rest in the default keys.
 * SqlCredentials.fromSecret(Secrets.fromName('orders-db'), { endpoint: 'address' });
 */
export class SqlCredentials {
  /** Reads the address and login from a Secret, such as a database's `connectionSecret`. */
  public static fromSecret(secret: ISecret, keys?: SqlSecretKeys): SqlCredentials {
    checkOptionNames('SqlCredentials.fromSecret', keys ?? {}, ['endpoint', 'port', 'username', 'password']);
    return new SqlCredentials({ connectionSecretRef: checkSecret(secret), secretKeyMapping: keys });
  }

  /** @internal */
  public readonly _type = 'SqlCredentials';
  /** @internal */
  public readonly _spec: Json;

  private constructor(selector: Json) {
    this._spec = selector;
  }
}

/** The properties that every SQL config has. */
export interface SqlProviderConfigProps extends ProviderConfigOptions {
  /** The server and its login. */
  readonly credentials: SqlCredentials;
}

/** How a PostgreSQL connection is secured. */
export enum PostgreSqlSslMode {
  /** No TLS. */
  DISABLE = 'disable',
  /** TLS, with any certificate. */
  REQUIRE = 'require',
  /** TLS, with a certificate from a trusted authority. */
  VERIFY_CA = 'verify-ca',
  /** TLS, with a trusted certificate for this host. */
  VERIFY_FULL = 'verify-full',
}

/** Properties of `PostgreSqlProviderConfig`. */
export interface PostgreSqlProviderConfigProps extends SqlProviderConfigProps {
  /**
   * The database to connect to when a resource does not name one.
   *
   * @default "postgres"
   */
  readonly defaultDatabase?: string;

  /**
   * How the connection is secured.
   * @default PostgreSqlSslMode.VERIFY_FULL
   */
  readonly sslMode?: PostgreSqlSslMode;
}

/**
 * A config for the PostgreSQL resources of provider-sql.
 *
 * @example
 * new PostgreSqlProviderConfig(chart, 'orders-db', {
 *   credentials: SqlCredentials.fromSecret(Secrets.fromName('orders-db')),
 *   sslMode: PostgreSqlSslMode.REQUIRE,
 * });
 */
export class PostgreSqlProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(POSTGRESQL_API, name, options);
  }

  public constructor(parent: Construct, id: string, props: PostgreSqlProviderConfigProps) {
    super(
      parent,
      id,
      configProps(POSTGRESQL_API, props, ['defaultDatabase', 'sslMode'], {
        credentials: credentials(props, 'PostgreSQLConnectionSecret'),
        defaultDatabase: props.defaultDatabase,
        sslMode: props.sslMode,
      }),
    );
  }
}

/** Certificates for a MySQL connection. */
export interface MySqlCertificates {
  /** The certificate of the authority that signed the server's certificate. */
  readonly caCert: SecretKeyReference;

  /** The client's certificate. */
  readonly clientCert: SecretKeyReference;

  /** The client's private key. */
  readonly clientKey: SecretKeyReference;

  /**
   * Accept any certificate from the server.
   * @default false
   */
  readonly insecureSkipVerify?: boolean;
}

/**
 * How a MySQL connection is secured.
 *
 * @example
 * const certificates = Secrets.fromName('orders-db-tls');
 * MySqlTls.custom({
 *   caCert: { secret: certificates, key: 'ca.crt' },
 *   clientCert: { secret: certificates, key: 'tls.crt' },
 *   clientKey: { secret: certificates, key: 'tls.key' },
 * });
 */
export class MySqlTls {
  /** TLS, with a trusted certificate. */
  public static verify(): MySqlTls {
    return new MySqlTls({ tls: 'true' });
  }

  /** TLS, with any certificate. */
  public static skipVerify(): MySqlTls {
    return new MySqlTls({ tls: 'skip-verify' });
  }

  /** TLS if the server offers it, with any certificate. */
  public static preferred(): MySqlTls {
    return new MySqlTls({ tls: 'preferred' });
  }

  /** TLS with your own authority and a client certificate. */
  public static custom(certificates: MySqlCertificates): MySqlTls {
    const { caCert, clientCert, clientKey, insecureSkipVerify } = certificates;
    const secrets = {
      caCert: { secretRef: caCert },
      clientCert: { secretRef: clientCert },
      clientKey: { secretRef: clientKey },
    };
    return new MySqlTls({ tls: 'custom', tlsConfig: { ...secrets, insecureSkipVerify } });
  }

  /** @internal */
  public readonly _type = 'MySqlTls';
  /** @internal */
  public readonly _spec: Json;

  private constructor(spec: Json) {
    this._spec = spec;
  }
}

/** Properties of `MySqlProviderConfig`. */
export interface MySqlProviderConfigProps extends SqlProviderConfigProps {
  /**
   * How the connection is secured.
   * @default MySqlTls.preferred()
   */
  readonly tls?: MySqlTls;
}

/**
 * A config for the MySQL resources of provider-sql.
 *
 * @example
 * new MySqlProviderConfig(chart, 'orders-db', {
 *   credentials: SqlCredentials.fromSecret(Secrets.fromName('orders-db')),
 *   tls: MySqlTls.verify(),
 * });
 */
export class MySqlProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(MYSQL_API, name, options);
  }

  public constructor(parent: Construct, id: string, props: MySqlProviderConfigProps) {
    super(
      parent,
      id,
      configProps(MYSQL_API, props, ['tls'], {
        credentials: credentials(props, 'MySQLConnectionSecret'),
        ...(props.tls && credentialsSpec(props.tls, 'MySqlTls')),
      }),
    );
  }
}

/**
 * A config for the SQL Server resources of provider-sql.
 *
 * @example
 * new MsSqlProviderConfig(chart, 'orders-db', {
 *   credentials: SqlCredentials.fromSecret(Secrets.fromName('orders-db')),
 * });
 */
export class MsSqlProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(MSSQL_API, name, options);
  }

  public constructor(parent: Construct, id: string, props: SqlProviderConfigProps) {
    super(parent, id, configProps(MSSQL_API, props, [], { credentials: credentials(props, 'MSSQLConnectionSecret') }));
  }
}

function credentials(props: SqlProviderConfigProps, source: string): Json {
  return { ...credentialsSpec(props.credentials, 'SqlCredentials'), source };
}
