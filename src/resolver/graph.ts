/** Gives the array, or a longer copy if it has no such index. Typed arrays keep a graph outside the JavaScript heap. */
function withRoom(items: Int32Array, index: number): Int32Array {
  if (index < items.length) return items;
  const longer = new Int32Array(2 * index + 16);
  longer.set(items);
  return longer;
}

/** A directed graph whose nodes are numbered from 0. Every search takes linear time, and none recurses. */
export class Graph {
  /** Each node's edges form a linked list. They are numbered from 1, so that 0 ends a list. */
  private firstEdge: Int32Array;
  private nextEdge: Int32Array = new Int32Array();
  private targets: Int32Array = new Int32Array();
  private edges = 0;

  constructor(public size: number) {
    this.firstEdge = new Int32Array(size);
  }

  /** Adds nodes, and returns the number of the first. */
  addNodes(count: number): number {
    this.size += count;
    this.firstEdge = withRoom(this.firstEdge, this.size);
    return this.size - count;
  }

  addEdge(from: number, to: number): void {
    const edge = ++this.edges;
    this.nextEdge = withRoom(this.nextEdge, edge);
    this.targets = withRoom(this.targets, edge);
    this.nextEdge[edge] = this.firstEdge[from] as number;
    this.targets[edge] = to;
    this.firstEdge[from] = edge;
  }

  *targetsOf(node: number): Generator<number> {
    for (let edge = this.firstEdge[node]; edge; edge = this.nextEdge[edge]) yield this.targets[edge] as number;
  }

  /** Tells which nodes a path from one of `starts` reaches. A path ends at a node that `stopsAt` picks. */
  reachableFrom(starts: readonly number[], stopsAt?: (node: number) => boolean): (node: number) => boolean {
    const reached = new Uint8Array(this.size);
    const pending = [...starts];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (reached[node]) continue;
      reached[node] = 1;
      if (stopsAt?.(node)) continue;
      for (let edge = this.firstEdge[node]; edge; edge = this.nextEdge[edge])
        pending.push(this.targets[edge] as number);
    }
    return (node) => reached[node] === 1;
  }

  /** Numbers the strongly connected components from 1, by Tarjan's algorithm. No edge leads to a higher number. */
  components(): Int32Array {
    const component = new Int32Array(this.size);
    // A node's place in the search counts from 1. `lowest` is the earliest open place that it leads back to.
    const place = new Int32Array(this.size);
    const lowest = new Int32Array(this.size);
    const pendingEdge = this.firstEdge.slice();
    const path: number[] = [];
    const open: number[] = [];
    let [entered, found] = [0, 0];
    const enter = (node: number): void => {
      place[node] = lowest[node] = ++entered;
      path.push(node);
      open.push(node);
    };
    for (let root = 0; root < this.size; root++) {
      if (!place[root]) enter(root);
      for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
        const edge = pendingEdge[node] as number;
        const target = this.targets[edge] as number;
        if (!edge) {
          path.pop();
          if (lowest[node] !== place[node]) continue;
          found++;
          while (!component[node]) component[open.pop() as number] = found;
        } else if (place[target]) {
          if (!component[target]) lowest[node] = Math.min(lowest[node] as number, lowest[target] as number);
          pendingEdge[node] = this.nextEdge[edge] as number;
        } else enter(target); // The edge stays pending, to be looked at again once its target is finished.
      }
    }
    return component;
  }
}
