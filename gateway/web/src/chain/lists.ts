// The node's lists, which come a page at a time.

interface Paged {
  next?: string | null;
}

type Ask<Page> = (cursor?: string) => Promise<Page>;

export async function* pagesOf<Page extends Paged>(ask: Ask<Page>): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page = await ask(cursor);
    yield page;
    cursor = page.next ?? undefined;
  } while (cursor);
}

/** It stops asking once it has `most`. */
export async function itemsOf<Item>(ask: Ask<Paged & { items: Item[] }>, most = Infinity): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pagesOf(ask)) {
    items.push(...page.items);
    if (items.length >= most) break;
  }
  return items.slice(0, most);
}
