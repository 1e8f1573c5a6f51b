"""Indian Rummy. It uses only what a plug-in can, so it serves as the model for one."""
