document.getElementById("print")?.addEventListener("click", () => print());
addEventListener("load", () => print());
