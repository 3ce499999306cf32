const HEADER =
  "reference,material,subtype,waste_code,gross_kg,tare_kg,generator,hauler,processor,recycler,vehicle,picked_up_at,dropped_off_at,recycled_at,origin";

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** Loads of a tonne each, with tickets from T-1, which were picked up so many days ago. At 95 one passes its audit. */
export function weighbridgeLog(ages: number[]): string {
  const rows = ages.map((days, index) => {
    const load = `T-${index + 1},Organic,Wood and Wood Products,20 01 38,${4000 + 100 * index},${3000 + 100 * index}`;
    return `${load},generator,hauler,processor,recycler,Truck,${daysAgo(days)},${daysAgo(days)},${daysAgo(5)},BR-DF`;
  });
  return [HEADER, ...rows].join("\n");
}
