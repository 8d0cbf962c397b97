package solver

// simplify returns a position that plays like p in any sum.
func (s *Solver) simplify(p Position) Position { return p }
