import type { HouseResults, Rules, SoloResults } from "../api/types";
import { useFetched } from "../api/useFetched";
import { together } from "../api/useLoader";

export const STANDARD: Pick<Rules, "target" | "takes"> = { target: 15, takes: "three" };

export const isStandard = ({ target, takes }: typeof STANDARD) =>
  target === STANDARD.target && takes === STANDARD.takes;

/** The visitor's solo results: a row for each level, goal and set of rules. */
export function useResults() {
  const standard = useFetched<SoloResults[]>("/results");
  const house = useFetched<HouseResults[]>("/results/house-rules");
  const results = standard.value &&
    house.value && [...standard.value.map((row) => ({ ...row, ...STANDARD })), ...house.value];
  return { results, failure: together(standard.failure, house.failure) };
}
