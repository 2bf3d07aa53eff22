import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Card, Layout } from "./layout";

const LEGIBLE = 0.7;
const LARGEST_FIT = 1.25;
const EDGE = 24;

/** Pan and zoom. It moves the scene directly, so that a drag renders nothing anew. */
export function useCamera({ width, height }: { width: number; height: number }) {
  const svg = useRef<SVGSVGElement>(null);
  const scene = useRef<SVGGElement>(null);
  const behaviour = useMemo(() => zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 4]), []);

  useLayoutEffect(() => {
    if (!svg.current) return;
    behaviour.clickDistance(4).on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      scene.current?.setAttribute("transform", transform.toString());
    });
    select(svg.current).call(behaviour).on("dblclick.zoom", null);
  }, []);

  const now = () => (svg.current ? zoomTransform(svg.current) : zoomIdentity);

  function place(x: number, y: number, scale: number) {
    if (!svg.current) return;
    behaviour.transform(select(svg.current), zoomIdentity.translate(x, y).scale(scale));
  }

  /** Show the whole tree, or if that would be smaller than `least`, its top at that scale. */
  function fit({ bounds, cards: [root], direction }: Layout, least = LEGIBLE) {
    const whole = Math.min(width / bounds.width, height / bounds.height, LARGEST_FIT);
    const scale = Math.max(whole, least);
    const offset = (room: number, start: number, size: number, middle: number | undefined) => {
      const [first, spare] = [-start * scale, room - size * scale];
      if (spare >= 0) return first + spare / 2;
      if (middle === undefined) return first;
      return Math.min(first, Math.max(first + spare, room / 2 - middle * scale));
    };
    place(
      offset(width, bounds.left, bounds.width, direction === "down" ? root?.x : undefined),
      offset(height, bounds.top, bounds.height, direction === "down" ? undefined : root?.y),
      scale,
    );
  }

  /** Pan no further than it takes to show the card. */
  function reveal(card: Card) {
    const { x, y, k } = now();
    const shift = (from: number, to: number, room: number) =>
      to > room ? Math.max(room - EDGE - to, -from) : from < 0 ? EDGE - from : 0;
    const [left, top] = now().apply([card.x - card.width / 2, card.y - card.label.height]);
    const [right, bottom] = now().apply([card.x + card.width / 2, card.y + card.height]);
    place(x + shift(left, right, width), y + shift(top, bottom, height), k);
  }

  /** Keep a card where it is on the screen when a new layout moves it. */
  function follow(before: Card, after: Card) {
    const { x, y, k } = now();
    place(x + (before.x - after.x) * k, y + (before.y - after.y) * k, k);
  }

  function magnify(factor: number) {
    if (svg.current) behaviour.scaleBy(select(svg.current), factor);
  }

  return { svg, scene, fit, reveal, follow, magnify };
}
