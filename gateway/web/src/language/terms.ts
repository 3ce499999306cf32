// The registry's own terms, which several pages show.

import { words } from "./words";

export const benefits = words({
  recycling: ["Recycling", "Reciclagem"],
  reduction: ["Emissions avoided", "Emissões evitadas"],
  removal: ["Carbon removal", "Remoção de carbono"],
});

export const units = words({
  "tonnes recycled": ["tonnes recycled", "toneladas recicladas"],
  "tonnes CO2e": ["tonnes CO₂e", "toneladas de CO₂e"],
});

export const payeeRoles = words({
  generator: ["Waste generator", "Gerador do resíduo"],
  bin_custodian: ["Bin custodian", "Gestor do coletor"],
  hauler: ["Hauler", "Transportador"],
  processor: ["Sorting plant", "Triagem"],
  recycler: ["Recycler", "Reciclador"],
  pool: ["Community pool", "Fundo comunitário"],
  integrator: ["Data integrator", "Integrador de dados"],
  author: ["Methodology author", "Autor da metodologia"],
  developer: ["Methodology developer", "Desenvolvedor da metodologia"],
  network: ["Network", "Rede"],
  seller: ["Seller", "Vendedor"],
});

export const purposes = words({
  voluntary: ["Voluntary", "Voluntária"],
  compliance: ["Compliance", "Obrigação legal"],
  contribution: ["Contribution", "Contribuição"],
});

export const wastes = words({
  "Food, Food Waste and Beverages": ["Food, Food Waste and Beverages", "Alimentos, restos de alimentos e bebidas"],
  "Garden, Yard and Park Waste": ["Garden, Yard and Park Waste", "Resíduos de jardins e parques"],
  "Wood and Wood Products": ["Wood and Wood Products", "Madeira e derivados"],
  "Domestic Sludge": ["Domestic Sludge", "Lodo doméstico"],
  "Industrial Sludge": ["Industrial Sludge", "Lodo industrial"],
  Tobacco: ["Tobacco", "Tabaco"],
});

export const loanStatuses = words({
  requested: ["Waiting for a lender", "Aguardando credor"],
  funded: ["Running", "Em andamento"],
  repaid: ["Repaid", "Quitado"],
  seized: ["Seized", "Garantia executada"],
  cancelled: ["Cancelled", "Cancelado"],
});
