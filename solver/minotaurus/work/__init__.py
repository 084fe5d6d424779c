"""Long work: its time limit, cancel and progress, the pool of workers, and the set-up of CP-SAT."""
