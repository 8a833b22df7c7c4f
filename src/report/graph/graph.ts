import type { Finding, FindingObject } from '../../check/finding';
import type { Fate } from '../../model/deletion/deletion';
import type { Edge, EdgeKind } from '../../model/edges';
import type { Role } from '../../model/model-object';

/** What every format of `graph` shows. It holds identities and never an object's data. */
export interface Graph {
  /** With `--users-of`: the ids of the objects that it named. */
  readonly usersOf?: readonly string[];
  /** Sorted by id. */
  readonly nodes: readonly GraphNode[];
  /** All edges but those that `selections` stand for. */
  readonly edges: readonly GraphEdge[];
  readonly selections: readonly GraphSelection[];
  /** The ids of the declared objects, in the order to delete them in. */
  readonly steps: readonly (readonly string[])[];
  readonly cycles: readonly GraphCycle[];
  readonly findings: readonly GraphFinding[];
  /** Why the graph may be incomplete. */
  readonly caveats: readonly string[];
}

export interface GraphNode {
  /** `Kind.group/namespace/name`, which `--users-of` accepts. */
  readonly id: string;
  /** `Kind namespace/name`, with the group if another object would read the same. */
  readonly label: string;
  readonly group: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  readonly role: Role;
  /** False for an object that is named but is not in the input. */
  readonly declared: boolean;
  readonly file?: string;
  readonly line?: number;
  /** What deleting a managed or composite resource does in the cloud. */
  readonly fate?: Fate;
  /** A Usage refuses to delete it for as long as that Usage exists. */
  readonly protected?: true;
  /** Its annotations make the delivery engine leave it in the cluster at a teardown. */
  readonly leftInCluster?: true;
  /** Its place in the order, from 0. Unlike a step, this counts undeclared objects too. */
  readonly depth: number;
}

/** `from` needs `to`. */
export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  readonly strength: Edge['strength'];
  readonly field?: string;
}

/** Many selectors that all match the same many objects. Each has a `reference` edge to each target but itself. */
export interface GraphSelection {
  readonly selectors: readonly { readonly from: string; readonly field: string }[];
  readonly targets: readonly string[];
}

/** Objects that all need each other. */
export interface GraphCycle {
  readonly nodes: readonly string[];
  /** One shortest way round: each needs the next, and the last needs the first. */
  readonly path: readonly string[];
  /** `retries` if it takes a reference to close the cycle. */
  readonly strength: Edge['strength'];
}

export interface GraphFinding extends Finding {
  readonly objects: readonly (FindingObject & { readonly id: string })[];
}
