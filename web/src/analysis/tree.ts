/** Holds a game as a tree with one node for each step. A change returns a new tree. */

import type { Move, ReadTree } from "../api/types";

/** This node stands for the start, and its comment is that of the whole game. */
export const ROOT = 0;

export interface Node {
  parent: number;
  /** This child continues the node's line. */
  next?: number;
  /** Each of these children begins a variation. */
  others: number[];
  /** This is the step as a record spells it, with the card that it drew if the record names one. */
  step: string;
  turn: number;
  move?: Move;
  mark: string;
  comment: string;
  /** If the game ends here, this holds the headers that say how. */
  ending?: string;
}

export interface Tree {
  /** A node's id is its index. A deleted node stays in the list, but no other leads to it. */
  nodes: Node[];
  /** These are the record's headers, without those of an ending. */
  headers: string;
  deepestNesting: number;
  largestRecord: number;
}

const ENDING = /^(?:Result|Termination): .*\n/gm;
const allHeadersOf = (record: string) => record.split(/(?<=\n)\n/, 1)[0];
export const headersOf = (record: string) => allHeadersOf(record).replace(ENDING, "");
export const endingOf = (record: string) => allHeadersOf(record).match(ENDING)?.join("");

export function treeFrom(read: ReadTree): Tree {
  const root = { parent: ROOT, others: [], step: "", turn: 0, mark: "", comment: read.comment };
  const nodes: Node[] = [root];
  for (const { continues, ...node } of read.nodes) {
    const id = nodes.push({ ...node, others: [] }) - 1;
    if (continues) nodes[node.parent].next = id;
    else nodes[node.parent].others.push(id);
  }
  const { record, deepest_nesting: deepestNesting, largest_record: largestRecord } = read;
  const tree = { nodes, headers: headersOf(record), deepestNesting, largestRecord };
  return changed(tree, endOf(tree, ROOT), { ending: endingOf(record) });
}

export const changed = (tree: Tree, id: number, change: Partial<Node>): Tree => ({
  ...tree,
  nodes: tree.nodes.with(id, { ...tree.nodes[id], ...change }),
});

/** Returns the nodes from the start to this one, so that index n is reached after n steps. */
export function pathTo({ nodes }: Tree, id: number) {
  const path = [id];
  while (id !== ROOT) path.push((id = nodes[id].parent));
  return path.reverse();
}

/** Returns the last node of the line that goes on from this one. */
export function endOf({ nodes }: Tree, id: number) {
  for (let next; (next = nodes[id].next);) id = next;
  return id;
}

export const childrenOf = ({ next, others }: Node) => (next ? [next, ...others] : others);

const beginsVariation = ({ nodes }: Tree, id: number) =>
  id !== ROOT && nodes[nodes[id].parent].next !== id;

/** Returns the first node of each variation on the way to this node. The main line has none. */
export const forksTo = (tree: Tree, id: number) =>
  pathTo(tree, id).filter((each) => beginsVariation(tree, each));

type NewNode = Pick<Node, "parent" | "step" | "turn" | "move" | "ending">;

/** Adds a step as the last node of the list. If it `continues` the line, it replaces the rest. */
export function withStep(tree: Tree, node: NewNode, continues: boolean): Tree {
  const [id, parent] = [tree.nodes.length, tree.nodes[node.parent]];
  // A comment belongs to a whole turn, and is kept at the turn's last step.
  const comment = continues && parent.turn === node.turn ? parent.comment : "";
  const nodes = [...tree.nodes, { ...node, others: [], mark: "", comment }];
  const link = continues
    ? { next: id, comment: comment ? "" : parent.comment }
    : { others: [...parent.others, id] };
  return changed({ ...tree, nodes }, node.parent, link);
}

/** Removes a step and all that follows it. Variations of the main line stay variations. */
export function without(tree: Tree, id: number): Tree {
  const { parent } = tree.nodes[id];
  const { next, others } = tree.nodes[parent];
  if (next !== id) return changed(tree, parent, { others: others.filter((one) => one !== id) });
  if (!forksTo(tree, id).length) return changed(tree, parent, { next: undefined });
  return changed(tree, parent, { next: others.at(0), others: others.slice(1) });
}

/** Makes the variation that begins with this node the continuation of its parent. */
export function promoted(tree: Tree, fork: number): Tree {
  const { parent } = tree.nodes[fork];
  const others = childrenOf(tree.nodes[parent]).filter((one) => one !== fork);
  return changed(tree, parent, { next: fork, others });
}

/** Names the line to a node for an address: "3.0" is the first variation after three steps. */
export function viaOf(tree: Tree, id: number) {
  const path = pathTo(tree, id);
  const place = (fork: number) => tree.nodes[tree.nodes[fork].parent].others.indexOf(fork);
  return forksTo(tree, id)
    .map((fork) => `${path.indexOf(fork) - 1}.${place(fork)}`)
    .join("-");
}

/** Returns the end of the line that `viaOf` named, or of as much of it as still exists. */
export function endVia(tree: Tree, via: string) {
  let end = endOf(tree, ROOT);
  for (const [steps, place] of via.split("-").map((fork) => fork.split(".").map(Number))) {
    const fork = tree.nodes[pathTo(tree, end)[steps]]?.others[place];
    if (fork) end = endOf(tree, fork);
  }
  return end;
}

/** Holds one turn of a line, as a record and the list of moves show it. */
export interface Turn {
  number: number;
  ids: number[];
  /** A variation repeats this many steps from the line that it leaves, so that turns are whole. */
  repeated: number;
  variations: Turn[][];
}

/** Returns the main line as turns. Only a game without any has `early` variations. */
export function layoutOf(tree: Tree) {
  const { nodes } = tree;

  function line(first: number, fromTurn: number): Turn[] {
    const path = pathTo(tree, endOf(tree, first));
    const start = path.indexOf(first);
    const turns: Turn[] = [];
    path.forEach((id, place) => {
      const { turn: number, parent, next, others } = nodes[id];
      if (id === ROOT || number < fromTurn) return;
      if (turns.at(-1)?.number !== number)
        turns.push({ number, ids: [], repeated: 0, variations: [] });
      const turn = turns[turns.length - 1];
      turn.ids.push(id);
      if (place < start) return void turn.repeated++;
      const forks = [...(place > start ? nodes[parent].others : []), ...(next ? [] : others)];
      turn.variations.push(...forks.map((fork) => line(fork, number)));
    });
    return turns;
  }

  const early = nodes[ROOT].next ? [] : nodes[ROOT].others.map((fork) => line(fork, 0));
  return { main: line(ROOT, 0), early };
}

export const commentOf = ({ nodes }: Tree, { ids, repeated }: Turn) =>
  ids
    .slice(repeated)
    .map((id) => nodes[id].comment)
    .filter(Boolean)
    .join("\n");
