import { openLobby } from "./lobby.js";
import { openTable } from "./table.js";

const id = new URLSearchParams(location.search).get("table");
if (id) openTable(id);
else openLobby();
