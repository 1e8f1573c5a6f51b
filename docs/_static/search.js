// Sphinx's search calls this if it is defined. The manual writes rk.Gin for rummykit.Gin.
var splitQuery = (query) =>
  query
    .replace(/\brk\./gi, "rummykit.")
    .replace(/\brx\./gi, "rummykit.extend.")
    .match(/[\p{Letter}\p{Number}_]+/gu) ?? [];
