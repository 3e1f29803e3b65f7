"""The routes under /api. They hold no rules and no permissions: they pass requests on."""
