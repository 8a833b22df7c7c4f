import { Loss } from './losses';
import { pushTo } from '../../model/collections/multimap';
import { compositesAbove, isOpaque } from '../../model/composed';
import { ModelObject } from '../../model/model-object';
import { Approval, Approvals } from '../approvals';
import type { Comparison } from '../comparison';

/** Tells which destructions of one comparison are approved, directly or through the entries that make them up. */
export class Verdicts {
  private readonly lossesOf = new Map<ModelObject, Loss[]>();

  constructor(
    private readonly comparison: Comparison,
    private readonly approvals: Approvals,
  ) {
    for (const loss of comparison.losses) {
      const { object, composite, cause } = loss;
      for (const holder of new Set([object ?? composite, composite, ...compositesAbove(composite), cause.object])) {
        pushTo(this.lossesOf, holder, loss);
      }
    }
  }

  public onLoss({ approvers }: Loss): Approval | undefined {
    return approvers.map(({ object, entry }) => this.approvals.of(object, entry)).find(Boolean);
  }

  /**
   * The approval of an object of BEFORE. Approving every entry of a composite approves it too, if all of them are seen.
   */
  public on(object: ModelObject): Approval | undefined {
    const own = object.composed ? undefined : this.approvals.of(object);
    const rendering = this.comparison.before.renderingOf(object);
    const hasUnseenPart =
      !object.composed && rendering && isOpaque(rendering) && this.comparison.deletions.goes(object);
    if (own || hasUnseenPart) {
      return own;
    }
    const ofLosses = (this.lossesOf.get(object) ?? []).map((loss) => this.onLoss(loss));
    return ofLosses.every(Boolean) ? ofLosses[0] : undefined;
  }

  /** What is destroyed with a composite, or because of an edit of it or of a Composition, and is not approved. */
  public unapprovedUnder(object: ModelObject): Loss[] {
    return (this.lossesOf.get(object) ?? []).filter((loss) => loss.cause.object === object && !this.onLoss(loss));
  }
}
