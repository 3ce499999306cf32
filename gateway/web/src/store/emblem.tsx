import type { Json } from "daucus-client";

/** Strokes on a square of 24: a sprout, a cloud that falls, and layers of ground. */
const DRAWINGS: Record<Json.Benefit, string> = {
  recycling: "M12 21v-9M12 14c0-4-3-6-8-6 0 4 3 6 8 6ZM12 11c0-4 3-7 8-7 0 4-3 7-8 7ZM7 21h10",
  reduction: "M8 16H7a4 4 0 0 1-.6-7.95 6 6 0 0 1 11.5 1A3.5 3.5 0 0 1 17.5 16H16M12 12v9M9 18l3 3 3-3",
  removal: "M12 3v8M9 8l3 3 3-3M3 15h18M5 18h14M8 21h8",
};

export function Emblem({ of: benefit }: { of: Json.Benefit }) {
  return (
    <svg class="emblem" viewBox="0 0 24 24" aria-hidden="true">
      <path d={DRAWINGS[benefit]} />
    </svg>
  );
}
