const DIRECTIONS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Moves the focus to the next box in the direction of an arrow key. */
export function moveAmongBoxes(event: KeyboardEvent, boxes: readonly HTMLElement[]): void {
  const { key, altKey, metaKey } = event;
  const current = boxes.find((box) => box === event.target);
  const direction = DIRECTIONS[key];
  // With a modifier, an arrow key is the browser's Back or Forward.
  if (!current || !direction || altKey || metaKey) {
    return;
  }
  event.preventDefault();
  const inOrder = [...boxes].sort((a, b) => direction * (a.offsetTop - b.offsetTop || a.offsetLeft - b.offsetLeft));
  const ahead = inOrder.slice(inOrder.indexOf(current) + 1);
  const next = key === 'ArrowLeft' || key === 'ArrowRight' ? ahead[0] : nearestInNextLine(current, ahead);
  if (next) {
    current.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
}

function nearestInNextLine(current: HTMLElement, ahead: readonly HTMLElement[]): HTMLElement | undefined {
  const line = ahead.find(({ offsetTop }) => offsetTop !== current.offsetTop)?.offsetTop;
  const distanceOf = ({ offsetLeft }: HTMLElement): number => Math.abs(offsetLeft - current.offsetLeft);
  return ahead.filter(({ offsetTop }) => offsetTop === line).sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}
