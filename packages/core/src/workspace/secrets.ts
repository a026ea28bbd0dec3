const DATA = "(?:json[c5]?|ya?ml|toml|ini|cfg|conf|xml|txt|csv|properties|enc|db)";

const SECRET_NAME = new RegExp(
  `^(?:${[
    // Environment files.
    String.raw`\.env.*|.+\.env|\.(?:dev\.vars|flaskenv|secrets?)(?:\..+)?`,
    // Keys and key stores.
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][^.]*)?|ssh_host_\w+_key`,
    String.raw`.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|gpg|ovpn|tfstate|tfvars(?:\.json)?)`,
    // Where well-known tools keep their logins.
    String.raw`[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|boto|vault-token|my\.cnf)`,
    String.raw`kubeconfig|.+\.kubeconfig`,
    // Data named for what it holds. Source code about credentials, such as `credentials.ts`, is no secret.
    String.raw`\.?credentials|(?:.*[._-])?(?:credentials|secrets?)(?:\.[\w-]+)?\.${DATA}`,
    String.raw`(?:client_secret|service[_-]?account).*\.json`,
  ].join("|")})(?:\\.(?:bak|backup|old|orig|save|swp)|~)?$`,
);

const SECRET_PLACE = new RegExp(
  String.raw`(?:^|/)(?:\.(?:ssh|aws|gnupg|kube|secrets?|envs?)/|\.docker/config\.json$|secrets/(?:[^/.]+|[^/]+\.${DATA})$)`,
);

const EXAMPLE = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist)s?(?:\.|$)/;

/**
 * Whether a file holds secrets, and so is never searched, indexed, snapshotted, returned or uploaded.
 * Give the path with its symlinks resolved, relative to the repo if it is inside: a link's own name proves nothing.
 */
export function isSecret(resolvedPath: string): boolean {
  const path = resolvedPath.toLowerCase().replaceAll("\\", "/");
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (SECRET_NAME.test(name) || SECRET_PLACE.test(path)) && !EXAMPLE.test(name);
}
