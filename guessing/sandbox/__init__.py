"""A confined process around a job. It knows nothing of worksheets."""
