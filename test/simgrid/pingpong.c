/* Prints the simulated one-way time of each message size in argv. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static double
one_way(int rank, int size)
{
	char *message = calloc((size_t)size + 1, 1);
	double start = MPI_Wtime();

	for (int sender = 0; sender < 2; sender++)
		if (rank == sender)
			MPI_Send(
			    message, size, MPI_BYTE, !rank, 0, MPI_COMM_WORLD);
		else
			MPI_Recv(message, size, MPI_BYTE, !rank, 0,
			    MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	free(message);
	return (MPI_Wtime() - start) / 2;
}

int
main(int argc, char **argv)
{
	int rank;

	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	for (int i = 1; i < argc; i++) {
		int size = (int)strtol(argv[i], NULL, 10);
		double seconds = one_way(rank, size);

		if (rank == 0)
			printf("%d\t%.17g\n", size, seconds);
	}
	return MPI_Finalize();
}
